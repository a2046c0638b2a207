import { remembered } from '../common/memo';
import { sum } from '../common/sum';
import { listed } from '../common/words';
import { textOf } from '../driver/config';
import { podNetworkOf, type PodNetwork } from '../model/pod-network';
import { steadySize } from '../model/size';
import type { MachinePool } from '../model/spec';
import type { ClusterSubject, PoolSubject } from './subject';

/** Those of other drivers too, and those whose config is not at hand. */
export function allPoolsOf({ allPools }: ClusterSubject): MachinePool[] {
  return allPools.map(({ spec }) => spec);
}

/** The pools that have nodes, or can get some from an autoscaler. */
export function populated({ pools }: ClusterSubject): PoolSubject[] {
  return pools.filter(({ pool }) => steadySize(pool) > 0);
}

export function hasPeers(cluster: ClusterSubject): boolean {
  return sum(allPoolsOf(cluster), steadySize) > 1;
}

export function podNetworkIn(cluster: ClusterSubject): PodNetwork | undefined {
  return remembered(cluster, 'pod network', () =>
    podNetworkOf(
      cluster.spec,
      cluster.pools.map(({ config }) => textOf(config, 'userData')),
    ),
  );
}

/** Such as "pool workers" or "pools control and workers". */
export function namesOf(pools: readonly { pool: MachinePool }[]): string {
  return `${pools.length > 1 ? 'pools' : 'pool'} ${listed(pools.map(({ pool }) => pool.name ?? ''))}`;
}
