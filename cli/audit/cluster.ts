import { CLUSTER_RULES } from '../../core/checks';
import type { Member } from '../../core/edit/member';
import { evaluate, type Verdict } from '../../core/evaluation/evaluate';
import { findingsBeside } from '../../core/evaluation/open-values';
import type { Unchecked } from '../../core/evaluation/unchecked';
import { clusterPriceOf, type ClusterPrice } from '../../core/form/cluster-price';
import type { StoredCluster } from '../input/cluster';
import { ACCOUNT, inputOf, knownFor, type Target } from './audit';
import type { LinkedCluster, LinkedPool } from './links';

export interface PoolResult extends LinkedPool {
  findings: Verdict[];
  unchecked: Unchecked[];
}

export interface ClusterResult {
  cluster: StoredCluster;
  target: Target;
  /** Those that belong to no one pool. */
  findings: Verdict[];
  pools: PoolResult[];
  price?: ClusterPrice;
}

export function judgeCluster({ cluster, pools, facts }: LinkedCluster, target: Target): ClusterResult {
  const members = pools.flatMap(({ pool, config }, index): Member[] => {
    if (!config) return [];
    const current = { account: ACCOUNT, pool };
    // A pool that Rancher does not hold yet has no servers that count as its own.
    const stored = cluster.hasNodes ? current : { account: ACCOUNT };
    return [{ id: String(index), mode: 'view', config: config.config, stored, current }];
  });
  const page = { members, cluster: { ...facts, current: cluster.spec } };
  const known = knownFor(
    pools.flatMap(({ config }) => config ?? []),
    target,
  );
  const evaluation = evaluate(inputOf(known, { engine: 'rke2', ...page }), CLUSTER_RULES);

  const results = new Map(evaluation.members.map((result) => [result.member.id, result]));
  return {
    cluster,
    target,
    findings: evaluation.clusterFindings,
    pools: pools.map((pool, index) => {
      const { findings = [], unchecked = [] } = results.get(String(index)) ?? {};
      return { ...pool, findings: findingsBeside(findings, pool.config?.unknown), unchecked };
    }),
    price: clusterPriceOf(
      pools.map(({ pool }, index) => results.get(String(index)) ?? { member: { current: { pool } } }),
    ),
  };
}

export function allFindingsOf({ findings, pools }: ClusterResult): Verdict[] {
  return [...findings, ...pools.flatMap((pool) => pool.findings)];
}
