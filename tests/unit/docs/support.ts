import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { load } from 'js-yaml';
import { quote } from 'shlex';
import { ROOT } from '../../../scripts/project';

export const read = (name) => readFileSync(path.resolve(ROOT, name), 'utf8');

export const MANUAL = readdirSync(path.join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

/** The fenced blocks of one language, without the indentation that they have inside a list. */
export function examplesOf(language, pages = ['README.md', ...MANUAL]) {
  const fence = new RegExp(`^( *)\`\`\`${language}\n(.*?)^ *\`\`\``, 'gms');
  return pages.flatMap((name) =>
    [...read(name).matchAll(fence)].map(([, indent, text]) =>
      text.replace(new RegExp(`^${indent}`, 'gm'), ''),
    ),
  );
}

export const objectsOf = (page): any[] => examplesOf('yaml', [page]).map((text) => load(text));

const FROM_SOURCE = [process.execPath, '--import', require.resolve('tsx'), path.join(ROOT, 'cli/main.ts')];

/** Runs shell text with the command from source. It inherits no variable, so it reaches no real project. */
export async function shell(script: string, options: { cwd: string; env: Record<string, string> }) {
  const command = script.replaceAll('ui-driver-hetzner', () => FROM_SOURCE.map(quote).join(' '));
  const child = spawn('/bin/sh', ['-c', command], options);
  const [stdout, stderr, [status]] = await Promise.all([
    textOf(child.stdout),
    textOf(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}
