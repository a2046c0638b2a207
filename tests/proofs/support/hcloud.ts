import { exec } from '../../cli/support/command';
import { tempFolder, writeFiles } from '../../cli/support/releases';

/** Runs a script with Hetzner's own command line, which knows only the fake of `env`. */
export function runWithHcloud(script: string, env: Record<string, string>, files = {}) {
  const cwd = writeFiles(tempFolder(), files);
  return exec('sh', ['-ec', script], { cwd, env: { ...env, HOME: cwd } });
}
