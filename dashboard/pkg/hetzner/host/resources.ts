import { keysOf, type Config, type DriverSchema, type Known } from '../../../../core/facts';
import {
  configNameOf,
  isHetznerPool,
  poolsIn,
  withPools,
  type Absence,
  type Cluster,
  type ClusterSpec,
  type MachinePool,
  type Pool,
} from '../../../../core/planning';

// Rancher's objects as its `/v1` API has them, and the model that they become.

export interface Resource {
  id?: string;
  type: string;
  metadata: {
    name?: string;
    namespace?: string;
    uid?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    ownerReferences?: { kind: string; name: string }[];
  };
}

export type ConfigResource = Resource & Config;

export interface ClusterResource extends Resource {
  spec: ClusterSpec;
  status?: { ready?: boolean };
  canUpdate?: boolean;
}

/** A pool's machine config, or why it is not at hand. */
export type ConfigReading = Known<ConfigResource, Absence>;

/** A cluster with the configs of its pools, by their names. */
export interface Snapshot {
  cluster: ClusterResource;
  configs: ReadonlyMap<string, ConfigReading>;
}

/** A plain copy of reactive data. */
export function copyOf<Data>(data: Data): Data {
  return data === undefined ? data : JSON.parse(JSON.stringify(data));
}

export function driverKeysOf(resource: Config, schema: DriverSchema): Config {
  return copyOf(Object.fromEntries(keysOf(schema).map((key) => [key, resource[key]])));
}

export function clusterOf(
  { metadata, spec }: Pick<ClusterResource, 'metadata' | 'spec'>,
  pools: Pool[],
): Cluster {
  const { name = '', namespace = '', labels, annotations } = metadata;
  return copyOf(withPools({ name, namespace, labels, annotations, spec, pools }, pools));
}

export function storedClusterOf(
  { cluster, configs }: Snapshot,
  schema: DriverSchema,
  addedIds: string[] = [],
): Cluster {
  const configOf = (pool: MachinePool): Omit<Pool, 'id' | 'spec'> => {
    const { value, cause = 'config-not-given' } = configs.get(configNameOf(pool)) ?? {};
    if (!value) return { absence: isHetznerPool(pool) ? cause : 'other-driver' };
    const owners = (value.metadata.ownerReferences ?? []).filter(({ kind }) => kind === 'Cluster');
    const otherUsers = owners.map(({ name }) => name).filter((name) => name !== cluster.metadata.name);
    return { config: driverKeysOf(value, schema), otherUsers };
  };
  const status = { isReady: cluster.status?.ready === true, hasNodes: true };
  return { ...clusterOf(cluster, poolsIn(cluster.spec, configOf, addedIds)), status };
}
