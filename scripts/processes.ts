import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { ROOT } from './project';

/** Runs a command line in the project's root, on this terminal, and tells whether it succeeded. */
export function succeeds(commandLine: string): boolean {
  return spawnSync(commandLine, { cwd: ROOT, shell: true, stdio: 'inherit' }).status === 0;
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

/** Runs a script's body. A failure ends the process with its message, and no stack trace. */
export function runMain(main: () => Promise<unknown>): void {
  main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
}
