import type { ClusterFacts } from '../../../../core/cluster/spec';
import type { ClusterResource, PoolEntry } from './pools';
import { readAfresh, type HostStore } from './store';

const MACHINE_CONFIG = 'rke-machine-config.cattle.io.hetznerconfig';

/** The Dashboard leaves out a config that is missing just like one that the user may not read. */
export async function isConfigMissing(
  store: HostStore,
  cluster: ClusterResource,
  { pool }: PoolEntry,
): Promise<boolean> {
  const id = `${cluster.metadata.namespace}/${pool.machineConfigRef?.name}`;
  if (pool.machineConfigRef?.kind !== 'HetznerConfig') return false;
  try {
    await readAfresh(store, { type: MACHINE_CONFIG, id });
    return false;
  } catch (error) {
    return (error as { _status?: number })._status === 404;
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
