import { spawnSync } from 'node:child_process';
import { ROOT } from './project';

/** Runs a command line in the project's root, on this terminal, and tells whether it succeeded. */
export function succeeds(commandLine: string): boolean {
  return spawnSync(commandLine, { cwd: ROOT, shell: true, stdio: 'inherit' }).status === 0;
}

/** Runs a script's body. A failure ends the process with its message, and no stack trace. */
export function runMain(main: () => Promise<unknown>): void {
  main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
}
