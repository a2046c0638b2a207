import type { Known } from '../../../../core/facts';
import type { Details, Sighting } from '../../../../core/forms';
import { hetznerPoolsOf, readMachine, type Machine } from '../../../../core/planning';
import { configNamesOf, readConfig } from './api';
import { storedClusterOf, type ClusterResource, type ConfigReading } from './resources';
import { loadInstallation, loadSchema, type HostStore } from './store';
import { CLUSTER, MACHINE } from './types';

interface MachineResource {
  metadata: { namespace?: string };
  spec: { clusterName?: string };
}

/** The store answers by itself if it holds a whole list. After a failure it holds an empty one, which says nothing. */
async function readMachines(
  store: HostStore,
  force: boolean,
): Promise<Known<MachineResource[], 'forbidden' | 'failed'>> {
  if (!store.getters['management/canList'](MACHINE)) return { cause: 'forbidden' };
  try {
    return {
      value: await store.dispatch<MachineResource>('management/findAll', { type: MACHINE, opt: { force } }),
    };
  } catch {
    return { cause: 'failed' };
  }
}

/** With `force` it asks Rancher again, in case the page has missed a change. Never rejects. */
export async function sightingOf(
  store: HostStore,
  cluster: ClusterResource,
  force: boolean,
): Promise<Sighting> {
  const [all] = await Promise.all([
    readMachines(store, force),
    force &&
      store
        .dispatch('management/find', { type: CLUSTER, id: cluster.id, opt: { force } })
        .catch(() => undefined),
  ]);
  const byCluster = new Map<string, Machine[]>();
  for (const resource of all.value ?? []) {
    const id = `${resource.metadata.namespace}/${resource.spec.clusterName}`;
    const machine = readMachine(resource);
    if (machine) byCluster.set(id, [...(byCluster.get(id) ?? []), machine]);
  }
  const others = store.getters['management/all']<ClusterResource>(CLUSTER).filter(
    ({ id }) => id !== cluster.id,
  );
  return {
    cluster: storedClusterOf({ cluster, configs: new Map() }, {}),
    machines: all.value ? { value: byCluster.get(cluster.id ?? '') ?? [] } : { cause: all.cause },
    neighbours: {
      machines: [...byCluster].flatMap(([id, machines]) => (id === cluster.id ? [] : machines)),
      pools: others.flatMap(({ metadata, spec }) =>
        hetznerPoolsOf(spec).map(({ name = '' }) => ({ cluster: metadata.name ?? '', pool: name })),
      ),
    },
    mayEdit: cluster.canUpdate === true,
  };
}

/** Never rejects: what Rancher does not give is left out, and then counts as not checked. */
export async function loadDetails(store: HostStore, cluster: ClusterResource): Promise<Details> {
  const readingOf = async (name: string): Promise<[string, ConfigReading]> => [
    name,
    await readConfig(store, cluster, name).catch(() => ({ cause: 'config-not-given' }) as const),
  ];
  const [schema, installation, readings] = await Promise.all([
    loadSchema(store).catch(() => undefined),
    loadInstallation(store).catch(() => ({})),
    Promise.all(configNamesOf(cluster).map(readingOf)),
  ]);
  const configs = new Map(schema ? readings : []);
  return { schema, installation, cluster: storedClusterOf({ cluster, configs }, schema ?? {}) };
}
