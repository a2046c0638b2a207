import { planChange, poolsIn, type ClusterChange, type Cost, type Finding } from '../../core/planning';
import type { Basis } from '../audit/basis';
import { reportedOf, worldOfCluster } from '../audit/cluster';
import { gapsOfCluster, heededGaps, type Gap } from '../audit/gaps';
import type { LinkedCluster } from '../audit/links';
import { readCluster } from '../input/cluster';
import { Origin } from '../input/origin';
import { holderComparerOf } from './holders';
import type { Side } from './side';

export interface Costs {
  before?: Cost;
  after?: Cost;
}

/** A change without its two plans, which a large fleet has no room for. */
export interface ClusterDiff extends Omit<ClusterChange, 'before' | 'after'> {
  /** As NEW has it, or else as OLD had. */
  cluster: LinkedCluster;
  costs: Costs;
  gaps: Gap[];
}

/** Also those without a Hetzner pool, since a cluster that gets its first or loses its last is neither new nor deleted. */
function finderOf({ fleet, clusters, idOf }: Side): (id: string) => LinkedCluster | undefined {
  const ours = new Map(clusters.map((cluster) => [idOf(cluster), cluster]));
  const others = new Map(fleet.otherClusters.map((node) => [idOf(new Origin(node, 'Cluster')), node]));
  return (id) => {
    const node = ours.has(id) ? undefined : others.get(id);
    const other = node && readCluster(node);
    return other
      ? { ...other, pools: poolsIn(other.spec, () => ({ absence: 'other-driver' })) }
      : ours.get(id);
  };
}

/** The pools whose nodes may be replaced unseen, because only one side has their config. */
function uncomparedOf(before?: LinkedCluster, after?: LinkedCluster): Gap[] {
  return (after?.pools ?? []).flatMap(({ spec: { name = '' }, absence }) => {
    const earlier = before?.pools.find(({ spec }) => spec.name === name);
    const isHalf =
      earlier &&
      (absence === 'config-not-given'
        ? !earlier.absence
        : !absence && earlier.absence === 'config-not-given');
    return isHalf ? { pool: name, field: 'machineConfigRef', reason: 'config-not-given' } : [];
  });
}

function diffOf(
  before: LinkedCluster | undefined,
  after: LinkedCluster | undefined,
  old: Basis,
  basis: Basis,
  changedHolders: string[],
): ClusterDiff {
  const world = worldOfCluster(after, basis);
  const {
    before: earlier,
    after: later,
    ...change
  } = planChange(
    { cluster: before, world: worldOfCluster(before, old) },
    { cluster: after, world },
    changedHolders,
  );
  const cluster = (after ?? before) as LinkedCluster;
  const findings: Finding[] = reportedOf(cluster, change.findings, world, basis);
  const own =
    after && later && (change.action || findings.length) ? gapsOfCluster(after, later, world, basis) : [];
  const gaps = heededGaps([...uncomparedOf(before, after), ...own], basis);
  return { ...change, cluster, findings, gaps, costs: { before: earlier?.cost, after: later?.cost } };
}

/** The clusters about which there is something to say, in the order of NEW. */
export function clusterDiffsOf(old: Side, next: Side): ClusterDiff[] {
  const [findOld, findNext] = [finderOf(old), finderOf(next)];
  const ids = new Set([...next.clusters.map(next.idOf), ...old.clusters.map(old.idOf)]);
  const compareHolders = holderComparerOf(old, next);
  return [...ids].flatMap((id) => {
    const [before, after] = [findOld(id), findNext(id)];
    const holders = before && after ? compareHolders(before, after) : [];
    const diff = diffOf(before, after, old.basis, next.basis, holders);
    return diff.action || diff.findings.length || diff.gaps.length ? diff : [];
  });
}
