import { messageOf } from '../../core/checks/finding';
import { minimumRelease } from '../../core/driver/compatibility';
import { argumentsOf } from '../../core/driver/flags';
import { describeDriver } from '../../core/driver/identify';
import type { ClusterResult, PoolResult } from './cluster';
import type { DriverResult } from './fleet-audit';
import type { Format, Problem } from './report';

function problemOf(problem: Problem): object {
  const { severity, code, field } = problem;
  return { severity, code, field, message: messageOf(problem) };
}

function uncheckedOf({ pool, absence, unchecked }: PoolResult): object[] {
  const whole = absence && absence !== 'missing' ? [{ field: 'machineConfigRef', reason: absence }] : [];
  return [...whole, ...unchecked].map(({ field, reason }) => ({ pool: pool.name ?? '', field, reason }));
}

function clusterOf({ cluster, findings, pools }: ClusterResult): object {
  return {
    name: cluster.name,
    namespace: cluster.namespace || null,
    problems: findings.map(problemOf),
    pools: pools.map(({ pool, findings: own }) => ({
      name: pool.name ?? '',
      config: pool.machineConfigRef?.name ?? null,
      problems: own.map(problemOf),
    })),
    unchecked: pools.flatMap(uncheckedOf),
  };
}

function driverOf({ name, driver, findings }: DriverResult): object {
  return { name, driver: driver ? describeDriver(driver) : null, problems: findings.map(problemOf) };
}

function* list<Item>(key: string, items: readonly Item[], entryOf: (item: Item) => object): Iterable<string> {
  yield `,\n"${key}": [`;
  for (const [index, item] of items.entries()) yield `${index ? ',' : ''}\n${JSON.stringify(entryOf(item))}`;
  yield items.length ? '\n]' : ']';
}

export const JSON_REPORT: Format = {
  start: '{"templates": [\n',
  entry: ({ stored: { name, config, engine }, findings }) =>
    JSON.stringify({
      name,
      flags: argumentsOf(config, engine),
      minimumDriver: minimumRelease(config) ?? null,
      problems: findings.map(problemOf),
    }),
  separator: ',\n',
  *end({ clusters, drivers }) {
    yield '\n]';
    yield* list('clusters', clusters, clusterOf);
    yield* list('drivers', drivers, driverOf);
    yield '}\n';
  },
};
