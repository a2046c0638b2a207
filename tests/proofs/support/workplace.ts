import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../../scripts/setup/tools-folder';
import { COMMAND, exec } from '../../cli/support/command';
import { tempFolder, writeFiles } from '../../cli/support/releases';
import type { ApiServer } from './api-server';

const PROGRAMS = ['bash', 'sh', 'sed', 'cat', 'kubectl'];

/**
 * A user's shell in a new folder. Its kubectl knows only this server, and any program that could reach another is
 * not found.
 */
export function workplace(server: ApiServer, files: Record<string, string> = {}, variables = {}) {
  const bin = tempFolder();
  for (const program of PROGRAMS) symlinkSync(findProgram(program) ?? program, path.join(bin, program));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  symlinkSync(COMMAND, path.join(bin, 'ui-driver-hetzner'));
  const options = { cwd: writeFiles(tempFolder(), files), env: { ...variables, ...server.env, PATH: bin } };

  return (command: string) => {
    if (/kubectl[^|]*:\/\//.test(command)) throw new Error(`kubectl would leave loopback: ${command}`);
    return exec('bash', ['--norc', '-e', '-o', 'pipefail', '-c', command], options);
  };
}
