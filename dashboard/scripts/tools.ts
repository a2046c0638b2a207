import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../scripts/project';

export const DASHBOARD = join(ROOT, 'dashboard');
export const CACHE = join(ROOT, '.cache/dashboard');

export function hashOf(files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Shows the output only on failure: these tools run side by side and print hundreds of warnings. */
export async function runQuietly(
  command: string,
  args: string[],
  cwd: string,
  env: object = {},
): Promise<void> {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (status !== 0)
    throw new Error(`${[command, ...args].join(' ')} failed in ${cwd}:\n${stdout}\n${stderr}`);
}

/** Installs the folder's packages unless those of its lock file are there. */
export async function install(folder: string): Promise<void> {
  const stamp = join(folder, 'node_modules', `.installed-${hashOf([join(folder, 'package-lock.json')])}`);
  if (existsSync(stamp)) return;
  console.log(`Installing ${relative(ROOT, folder)}`);
  await runQuietly('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], folder);
  writeFileSync(stamp, '');
}

/** Runs `vue-cli-service build` from the packages installed in `folder`. */
export function buildWithVueCli(folder: string, cwd: string, args: string[], env: object): Promise<void> {
  const cli = join(folder, 'node_modules/@vue/cli-service/bin/vue-cli-service.js');
  const nodeArgs = ['--max-old-space-size=4096', cli, 'build', ...args];
  return runQuietly(process.execPath, nodeArgs, cwd, { NODE_ENV: 'production', ...env });
}
