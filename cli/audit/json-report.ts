import { argumentsOf, describeDriver, minimumRelease } from '../../core/facts';
import { isComplete, messageOf, type Cost, type Finding } from '../../core/planning';
import type { StoredCluster } from '../input/cluster';
import type { Origin } from '../input/origin';
import { jsonList, printableJson } from '../output/text';
import type { Disclosure } from '../secrets';
import type { Basis } from './basis';
import { placedAt, type ClusterResult } from './cluster';
import type { DriverResult } from './fleet-audit';
import type { Gap } from './gaps';
import type { Format } from './report';

export function identityOf({ file, line, kind, address }: Origin, id: string): object {
  return { file, line, kind, id: id || null, address: address || undefined };
}

export function clusterIdentityOf({ name, namespace, origin }: StoredCluster): object {
  return {
    name,
    namespace: namespace || null,
    ...identityOf(origin, [namespace, name].filter(Boolean).join(':')),
  };
}

export function problemOf(problem: Finding): object {
  const { severity, code, field, alternative } = problem;
  return { severity, code, field, message: messageOf(problem), alternative };
}

export function priceOf(cost?: Cost): object | null {
  return cost ? { currency: cost.currency, min: cost.min, max: cost.max, complete: isComplete(cost) } : null;
}

/** The last keys of every report. */
export function endOf(gaps: readonly Gap[], { live }: Basis): string {
  return `,\n"unchecked": ${printableJson(gaps)},\n"failedLists": ${printableJson(live.failedLists)}}\n`;
}

export function clusterOf({ cluster, findings, gaps, cost }: ClusterResult): object {
  return {
    ...clusterIdentityOf(cluster),
    price: priceOf(cost),
    problems: placedAt(findings).map(problemOf),
    pools: cluster.pools.map((pool) => ({
      name: pool.spec.name ?? '',
      config: pool.spec.machineConfigRef?.name ?? null,
      problems: placedAt(findings, pool).map(problemOf),
    })),
    unchecked: gaps,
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

export function jsonReport(disclosure: Disclosure): Format {
  return {
    start: '{"templates": [\n',
    entry({ stored: { origin, id, name, config, engine }, findings, gaps }) {
      const { value, withheld } = disclosure.config(config);
      return printableJson(
        Object.assign({ name }, identityOf(origin, id), {
          flags: argumentsOf(value, engine),
          withheld,
          minimumDriver: minimumRelease(config) ?? null,
          problems: findings.map(problemOf),
          unchecked: gaps,
        }),
      );
    },
    separator: ',\n',
    *end({ clusters, drivers, fleet, gaps, basis }) {
      yield '\n],\n';
      yield* jsonList('clusters', clusters, clusterOf);
      yield ',\n';
      yield* jsonList('drivers', drivers, driverOf);
      yield ',\n';
      yield* jsonList('unknown', fleet.unknown, ({ isJudged, ...rest }) => ({ ...rest, checked: isJudged }));
      yield endOf(gaps, basis);
    },
  };
}
