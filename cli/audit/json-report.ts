import { messageOf } from '../../core/checks/finding';
import { minimumRelease } from '../../core/driver/compatibility';
import { argumentsOf } from '../../core/driver/flags';
import { describeDriver } from '../../core/driver/identify';
import { maskTokens } from '../../core/tokens';
import type { Origin } from '../input/origin';
import type { ClusterResult, PoolResult } from './cluster';
import type { DriverResult } from './fleet-audit';
import type { Format, Problem } from './report';

/** The id is given, since an origin's own is not masked. */
function identityOf({ file, line, kind, address }: Origin, id: string): object {
  return { file, line, kind, id: id || null, address: maskTokens(address) || undefined };
}

function problemOf(problem: Problem): object {
  const { severity, code, field, alternative } = problem;
  return { severity, code, field, message: messageOf(problem), alternative };
}

function uncheckedOf({ pool, absence, unchecked }: PoolResult): object[] {
  const whole = absence && absence !== 'missing' ? [{ field: 'machineConfigRef', reason: absence }] : [];
  return [...whole, ...unchecked].map(({ field, reason }) => ({ pool: pool.name ?? '', field, reason }));
}

function clusterOf({ cluster, findings, pools, price }: ClusterResult): object {
  return {
    name: cluster.name,
    namespace: cluster.namespace || null,
    ...identityOf(cluster.origin, [cluster.namespace, cluster.name].filter(Boolean).join(':')),
    price: price?.amount ?? null,
    problems: findings.map(problemOf),
    pools: pools.map(({ pool, findings: own }) => ({
      name: pool.name ?? '',
      config: pool.machineConfigRef?.name ?? null,
      problems: own.map(problemOf),
    })),
    unchecked: pools.flatMap(uncheckedOf),
  };
}

function driverOf({ origin, name, driver, findings }: DriverResult): object {
  return {
    name,
    ...identityOf(origin, name),
    driver: driver ? describeDriver(driver) : null,
    problems: findings.map(problemOf),
  };
}

function* list<Item>(key: string, items: readonly Item[], entryOf: (item: Item) => object): Iterable<string> {
  yield `,\n"${key}": [`;
  for (const [index, item] of items.entries()) yield `${index ? ',' : ''}\n${JSON.stringify(entryOf(item))}`;
  yield items.length ? '\n]' : ']';
}

export const JSON_REPORT: Format = {
  start: '{"templates": [\n',
  entry: ({ stored: { origin, id, name, config, engine }, findings }) =>
    JSON.stringify(
      Object.assign({ name }, identityOf(origin, id), {
        flags: argumentsOf(config, engine),
        minimumDriver: minimumRelease(config) ?? null,
        problems: findings.map(problemOf),
      }),
    ),
  separator: ',\n',
  *end({ clusters, drivers }, { failedLists, unknown }) {
    yield '\n]';
    yield* list('clusters', clusters, clusterOf);
    yield* list('drivers', drivers, driverOf);
    yield* list('unknown', unknown, ({ file, address, values, isJudged }) => ({
      file,
      address: maskTokens(address),
      values: values.map((path) => maskTokens(path)),
      checked: isJudged,
    }));
    yield `,\n"failedLists": ${JSON.stringify(failedLists)}}\n`;
  },
};
