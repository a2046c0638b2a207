import type { Config, DriverSchema } from '../driver';
import { KUBERNETES_VERSIONS, USER_ID } from './installation';
import { admitMachineConfig, fieldsOf, pinSchema } from './machine-config';
import { CLUSTER, MACHINE_CONFIG, MANAGEMENT, WORKSPACE, type Resource, type Resources } from './resources';

export interface MachinePool {
  name: string;
  machineConfigRef: { kind: string; name: string };
  dynamicSchemaSpec?: string;
  [key: string]: unknown;
}

export interface Cluster extends Resource {
  spec: { rkeConfig: { machinePools: MachinePool[]; [key: string]: unknown }; [key: string]: unknown };
}

export interface PoolSeed {
  config: Config;
  /** The driver's schema when the pool was created. The installed one by default. */
  pinnedSchema?: DriverSchema;
  /** The name of another cluster that owns the config. */
  owner?: string;
  /** The pool names a config that Rancher does not hold. */
  isMissing?: boolean;
  /** Fields of the pool itself, such as `name`, `quantity` or `labels`. */
  pool?: Record<string, unknown>;
}

export interface ClusterSeed {
  name: string;
  pools: PoolSeed[];
  spec?: Record<string, unknown>;
  rkeConfig?: Record<string, unknown>;
  /** Its pools have machines, and the fake Hetzner has their servers. */
  isRunning?: boolean;
}

export interface SavedPool {
  pool: MachinePool;
  config: Config;
  /** The config without the fields outside the pool's pinned schema: what the driver gets. */
  effective: Config;
}

/** Does at once what Rancher's controllers do soon after a save. */
export function admitCluster(resources: Resources, sent: Cluster, schema: DriverSchema): Cluster {
  const { name, namespace } = sent.metadata;
  const clusterName = `c-m-${name}`;
  for (const pool of sent.spec.rkeConfig.machinePools) pool.dynamicSchemaSpec ||= pinSchema(schema);

  resources.put(`${MANAGEMENT}.cluster`, {
    metadata: { name: clusterName, relationships: [{ fromType: CLUSTER, fromId: `${namespace}/${name}` }] },
    spec: { displayName: name, fleetWorkspaceName: namespace },
    status: {
      provider: 'rke2',
      driver: 'imported',
      conditions: [],
      info: { machineProvider: 'hetzner', provisioningClusterRef: { name, namespace } },
    },
  });
  return { ...sent, status: { clusterName, conditions: [] } };
}

export function seedCluster(
  resources: Resources,
  seed: ClusterSeed,
  schema: DriverSchema,
  credentialId: string,
): void {
  const machinePools = seed.pools.map(
    ({ config, pinnedSchema = schema, pool, owner, isMissing }, index): MachinePool => {
      const name = `pool${index + 1}`;
      const metadata = {
        namespace: WORKSPACE,
        name: `nc-${seed.name}-${name}`,
        ownerReferences: [{ kind: 'Cluster', name: owner ?? seed.name }],
      };
      if (!isMissing) resources.put(MACHINE_CONFIG, admitMachineConfig({ ...config, metadata }, schema));
      return {
        name,
        quantity: 3,
        etcdRole: index === 0,
        controlPlaneRole: index === 0,
        workerRole: true,
        drainBeforeDelete: true,
        machineConfigRef: { kind: 'HetznerConfig', name: metadata.name },
        dynamicSchemaSpec: pinSchema(pinnedSchema),
        ...pool,
      };
    },
  );
  const cluster = {
    apiVersion: 'provisioning.cattle.io/v1',
    kind: 'Cluster',
    metadata: {
      namespace: WORKSPACE,
      name: seed.name,
      annotations: { 'field.cattle.io/creatorId': USER_ID },
    },
    spec: {
      cloudCredentialSecretName: credentialId,
      kubernetesVersion: `${KUBERNETES_VERSIONS[1]}+rke2r1`,
      localClusterAuthEndpoint: {},
      ...seed.spec,
      rkeConfig: { machineGlobalConfig: { cni: 'calico' }, ...seed.rkeConfig, machinePools },
    },
  };
  const admitted = admitCluster(resources, cluster, schema);
  resources.put(CLUSTER, { ...admitted, status: { ...(admitted.status as object), ready: seed.isRunning } });
}

export function poolsOf(resources: Resources, cluster: Cluster, schema: DriverSchema): SavedPool[] {
  return cluster.spec.rkeConfig.machinePools.map((pool) => {
    const stored = resources.get(MACHINE_CONFIG, `${WORKSPACE}/${pool.machineConfigRef.name}`);
    const pinned: DriverSchema = JSON.parse(pool.dynamicSchemaSpec ?? '').resourceFields;
    return { pool, config: fieldsOf(stored, schema), effective: fieldsOf(stored, pinned) };
  });
}
