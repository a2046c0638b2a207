import { describeDriver } from '../../core/driver/identify';
import type { Stored } from '../input/stored';
import { coloured, counted, printable } from '../terminal';
import { allFindingsOf, type ClusterResult, type PoolResult } from './cluster';
import type { DriverResult } from './fleet-audit';
import { describeProblem, titleOf, type Format, type Problem } from './report';

const ABSENCES: Record<NonNullable<PoolResult['absence']>, string> = {
  'other-driver': "not checked, as it is another driver's",
  'config-not-given': 'not checked, as its config is not in the input',
  missing: 'not checked, as its config is missing',
};

function lineOf(problem: Problem): string {
  return `${coloured(problem.severity)}: ${describeProblem(problem)}`;
}

function block(title: string, lines: readonly string[], indent = ''): string {
  return `${indent}${title}\n${lines.map((line) => `${indent}  ${line}\n`).join('')}`;
}

function verdict(title: string, isOk: boolean): string {
  return isOk ? `${title}: ${coloured('ok')}` : title;
}

/** Clusters share their node driver, and pools can share a config. What they have from it is only counted. */
function withoutRepeats(problems: readonly Problem[], shown: ReadonlySet<string>, source: string): string[] {
  const lines = problems.map(lineOf).filter((line) => !shown.has(line));
  const repeats = problems.length - lines.length;
  return repeats ? [...lines, `see above for ${counted(repeats, 'problem')} of its ${source}`] : lines;
}

function driverBlock({ name, driver, findings }: DriverResult): string {
  const title = `node driver ${printable(name)} (${driver ? describeDriver(driver) : 'release not known'})`;
  return block(verdict(title, !findings.length), findings.map(lineOf));
}

function poolBlock(result: PoolResult, isClusterOk: boolean, shown: Map<Stored, Set<string>>): string {
  const { pool, config, absence, findings } = result;
  const name = pool.machineConfigRef?.name;
  const title = printable(`pool ${pool.name || '(no name)'}${name ? ` (config ${name})` : ''}`);
  if (!config) return block(`${title}: ${ABSENCES[absence ?? 'missing']}`, [], '  ');

  const before = shown.get(config) ?? new Set<string>();
  const lines = withoutRepeats(findings, before, 'config');
  for (const line of findings.map(lineOf)) before.add(line);
  shown.set(config, before);
  // A finding of the cluster can be about any of its pools.
  return block(verdict(title, isClusterOk && !findings.length), lines, '  ');
}

function clusterBlock(
  result: ClusterResult,
  ofDrivers: Set<string>,
  ofConfigs: Map<Stored, Set<string>>,
): string {
  const { cluster, findings, pools } = result;
  const { name, namespace } = cluster;
  const title = `cluster ${titleOf({ name, id: namespace && `${namespace}:${name}` })}`;
  const isWhole = pools.every(({ absence }) => absence !== 'config-not-given');
  return [
    block(
      verdict(title, isWhole && !allFindingsOf(result).length),
      withoutRepeats(findings, ofDrivers, 'node driver'),
    ),
    ...pools.map((pool) => poolBlock(pool, !findings.length, ofConfigs)),
  ].join('');
}

/** A config that a cluster names is shown only there, in its pool. */
export const TEXT_REPORT: Format = {
  start: '',
  entry: ({ stored, findings, isInCluster }) =>
    isInCluster ? '' : block(verdict(titleOf(stored), !findings.length), findings.map(lineOf)),
  separator: '',
  *end({ drivers, clusters }) {
    yield* drivers.map(driverBlock);
    const ofDrivers = new Set(drivers.flatMap(({ findings }) => findings.map(lineOf)));
    const ofConfigs = new Map<Stored, Set<string>>();
    for (const cluster of clusters) yield clusterBlock(cluster, ofDrivers, ofConfigs);
  },
};
