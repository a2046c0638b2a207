import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { runMain } from '../processes';
import { ROOT } from '../project';
import { addToolsToPath } from '../setup/tools-folder';
import { driverPrograms } from './programs';

// Usage: test.ts [--record] [--filter TEXT]

/** In a network namespace that has only loopback, so that no request can leave. */
function succeedsSealed(...command: string[]): boolean {
  const sealed = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command];
  const { status, error } = spawnSync('unshare', sealed, { cwd: ROOT, stdio: 'inherit' });
  if (error) throw new Error('These tests need Linux with unshare and user namespaces.');
  return status === 0;
}

runMain(async () => {
  const { values } = parseArgs({ options: { record: { type: 'boolean' }, filter: { type: 'string' } } });
  console.log(`Drivers: ${[...driverPrograms().folders.keys()].join(', ')}`);
  addToolsToPath();
  if (values.record) process.env.RECORD_OUTCOMES = '1';

  const filter = values.filter ? ['--filter', values.filter] : [];
  const results = [succeedsSealed('qunit', '--require', 'tsx/cjs', 'tests/driver/*-test.ts', ...filter)];
  if (!values.filter) results.push(succeedsSealed('playwright', 'test', '--project', 'driver'));
  if (results.includes(false)) process.exitCode = 1;
});
