import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { config } from 'qunit';
import { buildCommand } from '../../../scripts/command';
import { addToolsToPath } from '../../../scripts/setup/tools-folder';
import { ROOT, tempFolder, writeReleases } from './releases';

config.testTimeout = 60_000;
addToolsToPath();

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  cwd?: string;
}

/** Nothing is inherited that could reach a real Hetzner project, colour the output or steer a nested npm. */
const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(HCLOUD_|NO_COLOR|FORCE_COLOR|npm_(?!config_registry))/.test(name) &&
      !/^(https?|no)_proxy$/i.test(name),
  ),
);

export function start(program: string, args: string[], { input = '', env, cwd }: RunOptions = {}) {
  const child = spawn(program, args, { cwd, env: { ...CLEAN_ENV, ...env } });
  // The command may refuse the input before it has read all of it.
  child.stdin.on('error', () => {}).end(input);
  return child;
}

export async function exec(program: string, args: string[], options?: RunOptions) {
  const child = start(program, args, options);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** The standard output of a program that must succeed. */
export async function output(program: string, args: string[], options?: RunOptions) {
  const { status, stdout, stderr } = await exec(program, args, options);
  if (status !== 0)
    throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stderr}${stdout}`);
  return stdout;
}

/** Builds the real command into a package with made-up releases, and returns its folder. */
export function makePackage() {
  const folder = tempFolder();
  cpSync(path.join(ROOT, 'package.json'), path.join(folder, 'package.json'));
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'));
  writeReleases(path.join(folder, 'dist'));
  buildCommand(folder);
  return folder;
}

export const PACKAGE_FOLDER = makePackage();
export const COMMAND = path.join(PACKAGE_FOLDER, 'lib/cli.js');

export const cli = (args: string[], options?: RunOptions) => exec(COMMAND, args, options);

/** Starts `serve` on a free port. `stop` sends a signal and resolves with the exit code. */
export async function serve(args: string[] = [], command = COMMAND) {
  const child = start(command, ['serve', '--port', '0', ...args]);
  const closed = once(child, 'close');
  let messages = '';
  child.stderr.on('data', (data) => (messages += data));
  const [line] = await Promise.race([
    once(child.stdout, 'data'),
    closed.then(() => Promise.reject(new Error(messages))),
  ]);
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await closed)[0];
  };
  return { url: String(line).trim(), stop, child };
}
