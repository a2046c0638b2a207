import {
  EMPTY_DRAFT,
  plan,
  type ClusterPlan,
  type Cost,
  type Finding,
  type Pool,
  type World,
} from '../../core/planning';
import type { Stored } from '../input/stored';
import { knownFor, reported } from './audit';
import type { Basis } from './basis';
import { gapsOfCluster, type Gap } from './gaps';
import type { LinkedCluster } from './links';

export interface ClusterResult {
  cluster: LinkedCluster;
  world: World;
  findings: Finding[];
  gaps: Gap[];
  cost?: Cost;
}

export function configsOf(cluster?: LinkedCluster): Stored[] {
  return cluster?.pools.flatMap(({ source }) => source ?? []) ?? [];
}

export function worldOfCluster(cluster: LinkedCluster | undefined, basis: Basis): World {
  const configs = configsOf(cluster);
  return knownFor(configs, basis.worldFor(configs));
}

/** The cluster's own first, then each pool's. */
export function reportedOf(
  cluster: LinkedCluster,
  findings: readonly Finding[],
  world: World,
  basis: Basis,
): Finding[] {
  const ofPools = cluster.pools.flatMap((pool) => reported(placedAt(findings, pool), pool.source, world));
  return basis.heeded([...placedAt(findings), ...ofPools]);
}

export function resultOf(
  cluster: LinkedCluster,
  planned: ClusterPlan,
  world: World,
  basis: Basis,
): ClusterResult {
  const findings = reportedOf(cluster, planned.findings, world, basis);
  return {
    cluster,
    world,
    findings,
    gaps: gapsOfCluster(cluster, planned, world, basis),
    cost: planned.cost,
  };
}

export function judgeCluster(cluster: LinkedCluster, basis: Basis): ClusterResult {
  const world = worldOfCluster(cluster, basis);
  return resultOf(cluster, plan(cluster, EMPTY_DRAFT, world), world, basis);
}

/** A pool's part of a cluster's findings. Without a pool, those that belong to no one pool. */
export function placedAt<Placed extends { place?: string }>(all: readonly Placed[], pool?: Pool): Placed[] {
  return all.filter(({ place }) => place === pool?.id);
}
