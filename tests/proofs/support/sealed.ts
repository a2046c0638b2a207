import { spawnSync, type SpawnSyncReturns } from 'node:child_process';

/**
 * Runs a script with dash as root of its own namespaces. It has no network but what it makes, and an empty /etc and
 * /run, so it can neither reach nor change anything of the machine's.
 */
export function runSealed(script: string, input = ''): SpawnSyncReturns<string> {
  const sealed = `set -e\nmount -n -t tmpfs none /etc\nmount -n -t tmpfs none /run\ncd /run\n${script}`;
  return spawnSync('unshare', ['--map-root-user', '--net', '--mount', 'dash', '-c', sealed], {
    input,
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  });
}
