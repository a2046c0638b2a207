import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../project';

/** All that `npm test` installs beside npm's packages goes here, so it needs no root and changes nothing else. */
export const TOOLS = join(ROOT, '.cache/tools');
export const TOOLS_BIN = join(TOOLS, 'bin');

function foldersOnPath(): string[] {
  return (process.env.PATH ?? '').split(delimiter);
}

/** The machine's own programs come first. Debian keeps nginx and ip in a folder that only root has on PATH. */
export function addToolsToPath(): void {
  process.env.PATH = [...new Set([...foldersOnPath(), '/usr/sbin', TOOLS_BIN])].join(delimiter);
}

export function findProgram(name: string): string | undefined {
  addToolsToPath();
  return foldersOnPath()
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}
