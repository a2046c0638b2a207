import { join } from 'node:path';
import { runQuietly } from '../processes';

/** Runs `vue-cli-service build` from the packages installed in `folder`. */
export function buildWithVueCli(folder: string, cwd: string, args: string[], env: object): Promise<void> {
  const cli = join(folder, 'node_modules/@vue/cli-service/bin/vue-cli-service.js');
  const nodeArgs = ['--max-old-space-size=4096', cli, 'build', ...args];
  return runQuietly(process.execPath, nodeArgs, cwd, { NODE_ENV: 'production', ...env });
}
