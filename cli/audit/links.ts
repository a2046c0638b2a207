import { isHetznerPool, poolsOf, type ClusterFacts, type MachinePool } from '../../core/cluster/spec';
import type { StoredCluster } from '../input/cluster';
import type { Fleet } from '../input/fleet';
import { impliedNamespace } from '../input/only';
import type { Stored } from '../input/stored';

/** A finding names no more, so that the report does not grow with the square of the clusters. */
const MOST_OTHER_USERS = 5;

export interface LinkedPool {
  pool: MachinePool;
  config?: Stored;
  /** Why it has no config. Only `missing` is a fault: the input holds the namespace's configs, but not this one. */
  absence?: 'other-driver' | 'config-not-given' | 'missing';
}

export interface LinkedCluster {
  cluster: StoredCluster;
  pools: LinkedPool[];
  facts: ClusterFacts;
}

/** By namespace and name. Of two copies the later counts, as when they are applied. */
function indexOf(stored: readonly Stored[], implied: string): Map<string, Map<string, Stored>> {
  const namespaces = new Map<string, Map<string, Stored>>();
  for (const config of stored) {
    if (!config.reference) continue;
    const namespace = config.reference.namespace || implied;
    const configs = namespaces.get(namespace) ?? new Map<string, Stored>();
    namespaces.set(namespace, configs.set(config.reference.name, config));
  }
  return namespaces;
}

function link(pool: MachinePool, configs: Map<string, Stored> | undefined, isPartial: boolean): LinkedPool {
  const name = pool.machineConfigRef?.name;
  if (!name) return { pool, absence: 'missing' };
  if (!isHetznerPool(pool)) return { pool, absence: 'other-driver' };
  const config = configs?.get(name);
  return config
    ? { pool, config }
    : { pool, absence: configs && !isPartial ? 'missing' : 'config-not-given' };
}

/** A cluster that Rancher has made the owner keeps its config, whoever else names it. */
function otherUsersOf({ reference }: Stored, cluster: string, users: Iterable<string>): string[] {
  const { owners = [] } = reference ?? {};
  const others = new Set(owners.filter((owner) => owner !== cluster));
  for (const user of owners.includes(cluster) ? [] : users) {
    if (others.size >= MOST_OTHER_USERS) break;
    if (user !== cluster) others.add(user);
  }
  return [...others];
}

/** Finds each pool's machine config, in whichever file it was. */
export function linkClusters(fleet: Fleet): LinkedCluster[] {
  if (!fleet.clusters.length) return [];
  // The clusters that --only left out can still share a config with these.
  if (fleet.whole) {
    const picked = new Set(fleet.clusters);
    return linkClusters(fleet.whole).filter(({ cluster }) => picked.has(cluster));
  }
  const implied = impliedNamespace(fleet);
  const namespaces = indexOf(fleet.stored, implied);
  const users = new Map<Stored, Set<string>>();

  const linked = fleet.clusters.map((cluster) => {
    const configs = namespaces.get(cluster.namespace || implied);
    const pools = poolsOf(cluster.spec).map((pool) => link(pool, configs, fleet.partial));
    for (const { config } of pools) {
      if (config) users.set(config, (users.get(config) ?? new Set<string>()).add(cluster.name));
    }
    return { cluster, pools };
  });

  return linked.map(({ cluster, pools }) => {
    const { name, isReady } = cluster;
    const otherPools = pools
      .filter(({ config }) => !config)
      .map(({ pool, absence }) => ({ pool, isConfigMissing: absence === 'missing' }));
    const otherUsers = Object.fromEntries(
      pools.flatMap(({ config }) =>
        config ? [[config.name, otherUsersOf(config, name, users.get(config) ?? [])]] : [],
      ),
    );
    return { cluster, pools, facts: { name, isRunning: isReady, otherPools, otherUsers } };
  });
}
