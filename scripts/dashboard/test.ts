import { spawnSync } from 'node:child_process';
import { runMain } from '../processes';
import { ROOT } from '../project';
import { NEWEST_HOST } from './hosts';
import { prepare } from './prepare';

// Usage: test.ts [--host 2.10] [arguments for Playwright]
runMain(async () => {
  const playwrightArguments = process.argv.slice(2);
  const position = playwrightArguments.indexOf('--host');
  const [, host = ''] = position < 0 ? ['', NEWEST_HOST] : playwrightArguments.splice(position, 2);
  await prepare(host);

  const playwright = [require.resolve('@playwright/test/cli'), 'test', '--config', 'tests/dashboard'];
  const { status } = spawnSync(process.execPath, [...playwright, ...playwrightArguments], {
    cwd: ROOT,
    env: { ...process.env, DASHBOARD_HOST: host },
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
});
