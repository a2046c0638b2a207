import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { EXIT } from '../../cli/errors';
import { startHetzner, TOKEN } from '../../sandbox/hetzner';
import { buildCommand } from '../command';
import { ROOT } from '../project';
import { crowdedProject, fleetOf } from './fleets';
import { median } from './median';

const ROUNDS = 3;

const PROBE = `process.on('exit', () => require('node:fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`;

interface Case {
  title: string;
  args: string[];
  command?: string;
  env?: Record<string, string>;
  /** The title of the case that it is held to, and how many times as long it may take. */
  budget?: [string, number];
}

interface Usage {
  seconds: number;
  megabytes: number;
}

/** One run of a built command, start-up included. It counts CPU time, which other programs disturb least. */
async function measure(
  { title, args, command = path.join(ROOT, 'lib/cli.js'), env }: Case,
  cwd: string,
): Promise<Usage> {
  const output = openSync(path.join(cwd, 'output'), 'w');
  // A direct child would start with this process's peak memory on its account.
  const words = ['-c', '"$@"; exit $?', 'sh', process.execPath, '--require', './probe.js', command, ...args];
  const child = spawn('sh', words, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', output, output],
  });
  const [status] = await once(child, 'close');
  closeSync(output);
  if (status !== EXIT.ok && status !== EXIT.problems) throw new Error(`${title}: it exited with ${status}.`);
  const usage = JSON.parse(readFileSync(path.join(cwd, 'usage.json'), 'utf8')) as NodeJS.ResourceUsage;
  return { seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: (usage.maxRSS * 1024) / 1e6 };
}

/** BENCH_BASELINE names another checkout's lib/cli.js, which `check` must not be slower than. */
function casesFor(format: string, endpoint: string): Case[] {
  const [small, large] = [`1000.${format}`, `10000.${format}`];
  const args = ['check', '--json', large];
  const baseline = process.env.BENCH_BASELINE;
  const env = { HCLOUD_TOKEN: TOKEN, HCLOUD_ENDPOINT: endpoint };
  return [
    { title: `check ${small}`, args: ['check', '--json', small] },
    { title: `check ${large}`, args, budget: [`check ${small}`, 12] },
    { title: `check ${large} against the project`, args, env, budget: [`check ${large}`, 2] },
    { title: `migrate ${large}`, args: ['migrate', large], budget: [`check ${large}`, 3] },
    ...(baseline
      ? [{ title: `check ${large} with the baseline`, args, command: path.resolve(baseline) }]
      : []),
  ];
}

function report(runs: ReadonlyMap<Case, Usage[]>): void {
  const seconds = new Map(
    [...runs].map(([{ title }, all]) => [title, median(all.map((run) => run.seconds))]),
  );
  for (const [{ title, budget }, all] of runs) {
    const time = seconds.get(title) ?? NaN;
    const peak = Math.max(...all.map((run) => run.megabytes));
    const ratio = budget && (time / (seconds.get(budget[0]) ?? NaN)).toFixed(1);
    const held = budget ? `, ${ratio} × ${budget[0]} (at most ${budget[1]})` : '';
    console.log(`${title}: ${time.toFixed(2)} s of CPU, ${peak.toFixed(0)} MB peak${held}`);
  }
}

/** Prints the median time and the highest peak memory of each case. The cases take turns, so load hits them alike. */
export async function benchCheck(): Promise<void> {
  buildCommand(ROOT);
  const folder = mkdtempSync(path.join(tmpdir(), 'check-bench-'));
  const hetzner = await startHetzner({ project: crowdedProject() });
  try {
    writeFileSync(path.join(folder, 'probe.js'), PROBE);
    for (const format of ['yaml', 'json'] as const) {
      for (const count of [1000, 10_000])
        writeFileSync(path.join(folder, `${count}.${format}`), fleetOf(count, format));
      const runs = new Map(casesFor(format, hetzner.url).map((each): [Case, Usage[]] => [each, []]));
      for (let round = 0; round < ROUNDS; round++) {
        for (const [each, all] of runs) all.push(await measure(each, folder));
      }
      report(runs);
    }
  } finally {
    await hetzner.close();
    rmSync(folder, { recursive: true });
  }
}
