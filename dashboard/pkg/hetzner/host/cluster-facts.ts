import { isHetznerPool, type ClusterFacts, type MachinePool } from '../../../../core/cluster/spec';
import type { ClusterResource, MachineConfig, PoolEntry } from './pools';
import { readAfresh, type HostStore } from './store';
import { MACHINE_CONFIG } from './types';

/** Unlike the Dashboard, this tells a config that is missing from one that the user may not read. */
export async function readConfigOf(
  store: HostStore,
  cluster: ClusterResource,
  pool: MachinePool,
): Promise<{ config?: MachineConfig; isMissing?: boolean }> {
  const id = `${cluster.metadata.namespace}/${pool.machineConfigRef?.name}`;
  if (!isHetznerPool(pool)) return {};
  try {
    return { config: await readAfresh(store, { type: MACHINE_CONFIG, id }) };
  } catch (error) {
    return { isMissing: (error as { _status?: number })._status === 404 };
  }
}

/** `missing` holds the ids of entries. */
export function factsOf(
  cluster: ClusterResource,
  entries: PoolEntry[],
  missing: ReadonlySet<string>,
): ClusterFacts {
  const { name } = cluster.metadata;
  const kept = entries.filter(({ remove }) => !remove);
  const otherOwnersOf = ({ config }: PoolEntry): string[] =>
    (config?.metadata?.ownerReferences ?? [])
      .filter((owner) => owner.kind === 'Cluster' && owner.name !== name)
      .map((owner) => owner.name);
  return {
    name,
    isRunning: cluster.status?.ready === true,
    otherPools: kept
      .filter(({ config }) => !config)
      .map(({ id, pool }) => ({ pool, isConfigMissing: missing.has(id) })),
    otherUsers: Object.fromEntries(
      kept.map((entry) => [entry.pool.machineConfigRef?.name, otherOwnersOf(entry)]),
    ),
  };
}
