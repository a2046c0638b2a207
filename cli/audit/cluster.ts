import { EMPTY_DRAFT, plan, type Plan, type Pool, type World } from '../../core/planning';
import { findingsBeside, knownFor } from './audit';
import type { LinkedCluster } from './links';

export interface ClusterResult extends Pick<Plan, 'findings' | 'unchecked' | 'cost'> {
  cluster: LinkedCluster;
  world: World;
}

export function judgeCluster(cluster: LinkedCluster, world: World): ClusterResult {
  const sources = cluster.pools.flatMap(({ source }) => source ?? []);
  const { findings, unchecked, cost } = plan(cluster, EMPTY_DRAFT, knownFor(sources, world));
  const ofPools = cluster.pools.flatMap((pool) =>
    findingsBeside(placedAt(findings, pool), pool.source?.unknown),
  );
  return { cluster, world, findings: [...placedAt(findings), ...ofPools], unchecked, cost };
}

/** A pool's part of a cluster's findings or gaps. Without a pool, those that belong to no one pool. */
export function placedAt<Placed extends { place?: string }>(all: readonly Placed[], pool?: Pool): Placed[] {
  return all.filter(({ place }) => place === pool?.id);
}
