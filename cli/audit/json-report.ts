import { argumentsOf, describeDriver, maskTokens, minimumRelease } from '../../core/facts';
import {
  isComplete,
  messageOf,
  type Cost,
  type Finding,
  type Pool,
  type Unchecked,
} from '../../core/planning';
import type { Origin } from '../input/origin';
import { placedAt, type ClusterResult } from './cluster';
import type { DriverResult } from './fleet-audit';
import type { Format } from './report';

/** The id is given, since an origin's own is not masked. */
function identityOf({ file, line, kind, address }: Origin, id: string): object {
  return { file, line, kind, id: id || null, address: maskTokens(address) || undefined };
}

function problemOf(problem: Finding): object {
  const { severity, code, field, alternative } = problem;
  return { severity, code, field, message: messageOf(problem), alternative };
}

function uncheckedOf({ spec, absence }: Pool, unchecked: Unchecked[]): object[] {
  const whole = absence && absence !== 'missing' ? [{ field: 'machineConfigRef', reason: absence }] : [];
  return [...whole, ...unchecked].map(({ field, reason }) => ({ pool: spec.name ?? '', field, reason }));
}

function priceOf(cost: Cost): object {
  const { currency, min, max } = cost;
  return { currency, min, max, complete: isComplete(cost) };
}

function clusterOf({ cluster, findings, unchecked, cost }: ClusterResult): object {
  return {
    name: cluster.name,
    namespace: cluster.namespace || null,
    ...identityOf(cluster.origin, [cluster.namespace, cluster.name].filter(Boolean).join(':')),
    price: cost ? priceOf(cost) : null,
    problems: placedAt(findings).map(problemOf),
    pools: cluster.pools.map((pool) => ({
      name: pool.spec.name ?? '',
      config: pool.spec.machineConfigRef?.name ?? null,
      problems: placedAt(findings, pool).map(problemOf),
    })),
    unchecked: cluster.pools.flatMap((pool) => uncheckedOf(pool, placedAt(unchecked, pool))),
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
