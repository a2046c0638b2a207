import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { NEWEST_HOST } from '../dashboard/hosts';
import { prepare } from '../dashboard/prepare';
import { runMain, succeeds } from '../processes';
import { ROOT } from '../project';
import { installBrowser } from '../setup/browser';
import { installPrograms } from '../setup/programs';
import { driverPrograms } from './programs';

// Usage: test.ts [--record] [--filter TEXT]

/** In a network namespace that has only loopback, so that no request can leave. */
function succeedsSealed(...command: string[]): boolean {
  const sealed = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command];
  const { status, error } = spawnSync('unshare', sealed, { cwd: ROOT, stdio: 'inherit' });
  if (error) throw new Error('These tests need Linux with unshare and user namespaces.');
  return status === 0;
}

/** Under `npm test`, earlier steps have built both forms, and other steps are using them. */
async function prepareForms(): Promise<void> {
  await installBrowser();
  if (!process.env.APP_IS_BUILT && !succeeds('npm run build')) throw new Error('The form did not build.');
  await prepare(NEWEST_HOST);
}

runMain(async () => {
  const { values } = parseArgs({ options: { record: { type: 'boolean' }, filter: { type: 'string' } } });
  console.log(`Drivers: ${[...driverPrograms().folders.keys()].join(', ')}`);
  await installPrograms(['ip', 'openssl', 'cloud-init-schema']);
  if (values.record) process.env.RECORD_OUTCOMES = '1';

  const filter = values.filter ? ['--filter', values.filter] : [];
  const results = [succeedsSealed('qunit', '--require', 'tsx/cjs', 'tests/driver/*-test.ts', ...filter)];
  if (!values.filter) {
    await prepareForms();
    results.push(succeedsSealed('playwright', 'test', '--project', 'driver'));
  }
  if (results.includes(false)) process.exitCode = 1;
});
