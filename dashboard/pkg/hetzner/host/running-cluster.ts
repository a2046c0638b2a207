import { hetznerPoolsOf, poolsOf, type MachinePool } from '../../../../core/cluster/spec';
import { readMachine, type Machine, type RunningCluster } from '../../../../core/running/cluster';
import type { Details } from '../../../../core/session/survey';
import { factsOf, readConfigOf } from './cluster-facts';
import { copyOf, driverKeysOf, type ClusterResource, type PoolEntry } from './pools';
import { loadInstallation, loadSchema, type HostStore } from './store';
import { CLUSTER, MACHINE } from './types';

interface MachineResource {
  metadata: { namespace?: string };
  spec: { clusterName?: string };
}

/** Asks Rancher again, in case the page has missed a change. Where that fails, the store's copies stand. */
export async function rereadCluster(store: HostStore, { id }: ClusterResource): Promise<void> {
  // The store writes each request's address into its `opt`, so the two cannot share one.
  await Promise.allSettled([
    store.dispatch('management/find', { type: CLUSTER, id, opt: { force: true } }),
    store.getters['management/canList'](MACHINE) &&
      store.dispatch('management/findAll', { type: MACHINE, opt: { force: true } }),
  ]);
}

/** From the store, into which the cluster's page has loaded every machine that the user may see. */
export function runningClusterOf(store: HostStore, cluster: ClusterResource): RunningCluster {
  const all = store.getters['management/canList'](MACHINE)
    ? store.getters['management/all']<MachineResource>(MACHINE)
    : undefined;
  const byCluster = new Map<string, Machine[]>();
  for (const resource of all ?? []) {
    const id = `${resource.metadata.namespace}/${resource.spec.clusterName}`;
    const machine = readMachine(resource);
    if (machine) byCluster.set(id, [...(byCluster.get(id) ?? []), machine]);
  }
  const others = store.getters['management/all']<ClusterResource>(CLUSTER).filter(
    ({ id }) => id !== cluster.id,
  );
  return {
    name: cluster.metadata.name ?? '',
    spec: copyOf(cluster.spec),
    machines: all && (byCluster.get(cluster.id ?? '') ?? []),
    otherMachines: [...byCluster].flatMap(([id, machines]) => (id === cluster.id ? [] : machines)),
    otherPools: others.flatMap(({ metadata, spec }) =>
      hetznerPoolsOf(spec).map(({ name = '' }) => ({ cluster: metadata.name ?? '', pool: name })),
    ),
    mayEdit: cluster.canUpdate === true,
  };
}

/** Never rejects: what Rancher does not give is left out. */
export async function loadDetails(store: HostStore, cluster: ClusterResource): Promise<Details> {
  const missing = new Set<string>();
  const entryOf = async (pool: MachinePool): Promise<PoolEntry> => {
    const id = pool.name ?? '';
    const { config = null, isMissing } = await readConfigOf(store, cluster, pool);
    if (isMissing) missing.add(id);
    return { id, pool, config, create: false, remove: false };
  };
  const [schema, installation, entries] = await Promise.all([
    loadSchema(store).catch(() => undefined),
    loadInstallation(store).catch(() => ({})),
    Promise.all(poolsOf(copyOf(cluster.spec)).map(entryOf)),
  ]);
  const configs = entries.flatMap(({ id, config }) =>
    config && schema ? [[id, driverKeysOf(config, schema)] as const] : [],
  );
  return { schema, installation, configs: new Map(configs), facts: factsOf(cluster, entries, missing) };
}
