import { configNameOf, isHetznerPool, poolsIn, type MachinePool, type Pool } from '../../core/planning';
import type { StoredCluster } from '../input/cluster';
import type { Fleet } from '../input/fleet';
import { impliedNamespace } from '../input/only';
import type { Stored } from '../input/stored';

/** A finding names no more, so that the report does not grow with the square of the clusters. */
const MOST_OTHER_USERS = 5;

export interface LinkedPool extends Pool {
  /** Where its config was read. */
  source?: Stored;
}

export interface LinkedCluster extends StoredCluster {
  pools: LinkedPool[];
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

/** A config is only `missing` where the input holds the namespace's configs, but not this one. */
function link(
  pool: MachinePool,
  configs: Map<string, Stored> | undefined,
  isPartial: boolean,
): Omit<LinkedPool, 'id' | 'spec'> {
  if (!configNameOf(pool)) return { absence: 'missing' };
  if (!isHetznerPool(pool)) return { absence: 'other-driver' };
  const source = configs?.get(configNameOf(pool));
  return source
    ? { source, config: source.config }
    : { absence: configs && !isPartial ? 'missing' : 'config-not-given' };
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
    const picked = new Set(fleet.clusters.map(({ origin }) => origin));
    return linkClusters(fleet.whole).filter(({ origin }) => picked.has(origin));
  }
  const implied = impliedNamespace(fleet);
  const namespaces = indexOf(fleet.stored, implied);
  const users = new Map<Stored, Set<string>>();

  const linked = fleet.clusters.map((cluster): LinkedCluster => {
    const configs = namespaces.get(cluster.namespace || implied);
    const pools: LinkedPool[] = poolsIn(cluster.spec, (pool) => link(pool, configs, fleet.partial));
    for (const { source } of pools) {
      if (source) users.set(source, (users.get(source) ?? new Set<string>()).add(cluster.name));
    }
    const ofConfigs = pools.flatMap(({ source }) => source?.fileFindings ?? []);
    return { ...cluster, pools, fileFindings: [...(cluster.fileFindings ?? []), ...ofConfigs] };
  });
  for (const { name, pools } of linked) {
    for (const pool of pools)
      pool.otherUsers = pool.source && otherUsersOf(pool.source, name, users.get(pool.source) ?? []);
  }
  return linked;
}
