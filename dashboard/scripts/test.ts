import { spawnSync } from 'node:child_process';
import { program } from 'commander';
import { runMain } from '../../scripts/processes';
import { ROOT } from '../../scripts/project';
import { hostOption } from './hosts';
import { prepare } from './prepare';

program
  .description('Runs the browser tests of the extension in a real Dashboard.')
  .addOption(hostOption())
  .argument('[playwright...]', 'passed on to Playwright')
  .allowUnknownOption()
  .action(async (playwrightArguments: string[], { host }: { host: string }) => {
    await prepare(host);
    const playwright = [require.resolve('@playwright/test/cli'), 'test', '--config', 'tests/dashboard'];
    const { status } = spawnSync(process.execPath, [...playwright, ...playwrightArguments], {
      cwd: ROOT,
      env: { ...process.env, DASHBOARD_HOST: host },
      stdio: 'inherit',
    });
    process.exitCode = status ?? 1;
  });

runMain(() => program.parseAsync());
