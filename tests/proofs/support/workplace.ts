import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { COMMAND, exec } from '../../cli/support/command';
import { tempFolder, writeFiles } from '../../cli/support/releases';
import type { ApiServer } from './api-server';

const PROGRAMS = ['bash', 'sh', 'sed', 'cat', 'kubectl'];

function locate(program: string): string {
  const places = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.resolve(folder, program));
  return places.find(existsSync) ?? program;
}

/**
 * A user's shell in a new folder. Its kubectl knows only this server, and any program that could reach another is
 * not found.
 */
export function workplace(server: ApiServer, files: Record<string, string> = {}, variables = {}) {
  const bin = tempFolder();
  for (const program of PROGRAMS) symlinkSync(locate(program), path.join(bin, program));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  symlinkSync(COMMAND, path.join(bin, 'ui-driver-hetzner'));
  const options = { cwd: writeFiles(tempFolder(), files), env: { ...variables, ...server.env, PATH: bin } };

  return (command: string) => {
    if (/kubectl[^|]*:\/\//.test(command)) throw new Error(`kubectl would leave loopback: ${command}`);
    return exec('bash', ['--norc', '-e', '-o', 'pipefail', '-c', command], options);
  };
}
