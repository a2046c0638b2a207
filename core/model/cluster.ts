import type { Config } from '../driver/config';
import type { Account } from '../hetzner/account';
import type { Finding } from './finding';
import { poolsOf, type ClusterSpec, type MachinePool } from './spec';

/** Why a pool's config is not at hand. Only `missing` is a fault: Rancher does not hold it. */
export type Absence = 'other-driver' | 'config-not-given' | 'missing';

export interface Pool {
  /** The same in every copy of the cluster, whatever the pool is called. */
  id: string;
  spec: MachinePool;
  /** The driver's keys in its machine config. */
  config?: Config;
  absence?: Absence;
  /** The other clusters that name or own its config. */
  otherUsers?: string[];
}

/** A provisioning cluster with its machine configs. */
export interface Cluster {
  name: string;
  namespace: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  spec: ClusterSpec;
  /** In the order of the spec's. */
  pools: Pool[];
  /** Absent where it is unknown, as in a file from Git. A cluster can have nodes and not be ready. */
  status?: { isReady: boolean; hasNodes: boolean };
  /** What is wrong with the files that it was read from. */
  fileFindings?: Finding[];
}

/** The status of a cluster that Rancher has yet to create. */
export const NOT_CREATED = { isReady: false, hasNodes: false };

export function configNameOf({ machineConfigRef }: MachinePool): string {
  return machineConfigRef?.name ?? '';
}

/**
 * The pools of a spec, each known by its config's name. A pool that a page adds has a random id, with which its
 * config's name then ends, so `addedIds` find those pools again once they are stored.
 */
export function poolsIn(
  spec: ClusterSpec,
  configOf: (pool: MachinePool) => Omit<Pool, 'id' | 'spec'>,
  addedIds: readonly string[] = [],
): Pool[] {
  const taken = new Set<string>();
  return poolsOf(spec).map((pool) => {
    const name = configNameOf(pool);
    let id = addedIds.find((added) => name.endsWith(`-${added}`)) ?? `config ${name}`;
    while (taken.has(id)) id += ` ${pool.name}`;
    taken.add(id);
    return { id, spec: pool, ...configOf(pool) };
  });
}

export function withPools(cluster: Cluster, pools: Pool[]): Cluster {
  const rkeConfig = { ...cluster.spec.rkeConfig, machinePools: pools.map(({ spec }) => spec) };
  return { ...cluster, pools, spec: { ...cluster.spec, rkeConfig } };
}

/** What Kubernetes holds of it in the Cluster object itself. */
export function objectOf({ name, namespace, labels, annotations, spec }: Cluster): {
  metadata: Pick<Cluster, 'name' | 'namespace' | 'labels' | 'annotations'>;
  spec: ClusterSpec;
} {
  return {
    metadata: { name, namespace, ...(labels && { labels }), ...(annotations && { annotations }) },
    spec,
  };
}

export function poolAccountOf(
  pool: MachinePool | undefined,
  { spec }: Pick<Cluster, 'spec'>,
): Account | undefined {
  const credentialId = pool?.cloudCredentialSecretName || spec.cloudCredentialSecretName;
  return credentialId ? { credentialId } : undefined;
}
