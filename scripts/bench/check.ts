import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCommand } from '../command';
import { runQuietly } from '../processes';
import { ROOT } from '../project';
import type { Comparison, Run } from './compare';
import { configsWith, fleetOf } from './fleets';

const ROUNDS = 5;
const COMMAND = 'lib/cli.js';

/** dist/ holds no command, so that of 1.2.0 is built from its commit, with the packages of its own lock file. */
const RELEASED = { commit: '925fbee', folder: path.join(ROOT, '.cache/command-1.2.0') };

async function buildReleasedCommand(): Promise<void> {
  const { commit, folder } = RELEASED;
  if (existsSync(path.join(folder, COMMAND))) return;
  mkdirSync(folder, { recursive: true });
  await runQuietly('git', ['archive', '--output', path.join(folder, 'source.tar'), commit], ROOT);
  await runQuietly('tar', ['-xf', 'source.tar'], folder);
  await runQuietly('npm', ['ci', '--omit=dev', '--ignore-scripts', '--no-audit'], folder);
  await runQuietly('npm', ['run', 'prepare'], folder);
}

/** Start-up counts. The command inherits no variable, so it reaches no project. */
function checking(packageFolder: string, file: string, count: number): Run {
  return async () => {
    const words = [path.join(packageFolder, COMMAND), 'check', '--json', file];
    const start = performance.now();
    const { stdout, stderr } = spawnSync(process.execPath, words, { env: {}, maxBuffer: Infinity });
    const time = performance.now() - start;
    if (JSON.parse(String(stdout) || '{}').templates?.length !== count) {
      throw new Error(`${words.join(' ')} did not report on ${count} templates. ${stderr}`);
    }
    return time;
  };
}

/** A careless pattern searches the rest of such a text from every position. */
const AWKWARD_TEXTS = {
  'blank lines': '\n',
  'unclosed here-documents': '<<EOF\n',
  'unclosed variables': '${',
};

function awkwardScripts(scratchFolder: string): Comparison[] {
  const checkingOf = (name: string, text: string): Run => {
    const file = path.join(scratchFolder, `${name}.json`);
    writeFileSync(file, configsWith(text, 20));
    return checking(ROOT, file, 20);
  };
  const reference = checkingOf('plain', 'echo hello\n');
  return Object.entries(AWKWARD_TEXTS).map(([name, text]) => ({
    title: `check of scripts of ${name} against plain ones`,
    ours: checkingOf(name, text),
    reference,
    // Blank lines are eleven times as many as plain ones.
    budget: 4,
    rounds: ROUNDS,
  }));
}

export async function checkCommand(scratchFolder: string): Promise<Comparison[]> {
  buildCommand(ROOT);
  await buildReleasedCommand();

  const fleets = (['yaml', 'json'] as const).flatMap((format) => {
    function fleet(count: number): string {
      const file = path.join(scratchFolder, `${count}.${format}`);
      writeFileSync(file, fleetOf(count, format));
      return file;
    }
    const [small, large] = [fleet(1000), fleet(10_000)];
    const title = `check of 10,000 templates in ${format}`;
    const common = { ours: checking(ROOT, large, 10_000), rounds: ROUNDS };
    return [
      {
        ...common,
        title: `${title} against 1.2.0`,
        reference: checking(RELEASED.folder, large, 10_000),
        budget: 1.5,
      },
      { ...common, title: `${title} against 1,000`, reference: checking(ROOT, small, 1000), budget: 12 },
    ];
  });
  return [...fleets, ...awkwardScripts(scratchFolder)];
}
