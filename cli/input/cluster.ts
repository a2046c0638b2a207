import type { ZodType } from 'zod';
import { object, text, valueAt, type Json } from '../../core/facts';
import {
  checkClusterFile,
  failureOf,
  type Cluster,
  type ClusterSpec,
  type MachinePool,
} from '../../core/planning';
import { checkKind, CLUSTER, MACHINE_CONFIG } from './kinds';
import type { Node } from './node';
import { Origin } from './origin';
import { BOOLEAN, COUNT, COUNT_OR_TEXT, listOf, MAPPING, objectOf, TEXT, TEXTS } from './shape';

/** A provisioning cluster with at least one Hetzner pool, before those have their configs. */
export interface StoredCluster extends Omit<Cluster, 'pools'> {
  origin: Origin;
  /** What its status says of a machine that has failed. */
  failure?: string;
}

/** Every key that the rules' types name must have a shape. */
const shapeOf = <Type>(shapes: Record<keyof NonNullable<Type>, ZodType>): ZodType => objectOf(shapes);

const POOL = shapeOf<MachinePool>({
  name: TEXT,
  quantity: COUNT,
  etcdRole: BOOLEAN,
  controlPlaneRole: BOOLEAN,
  workerRole: BOOLEAN,
  drainBeforeDelete: BOOLEAN,
  labels: TEXTS,
  taints: listOf(objectOf({ key: TEXT, value: TEXT, effect: TEXT })),
  machineConfigRef: TEXTS,
  autoscalingMinSize: COUNT,
  autoscalingMaxSize: COUNT,
  machineDeploymentAnnotations: TEXTS,
  rollingUpdate: objectOf({ maxSurge: COUNT_OR_TEXT, maxUnavailable: COUNT_OR_TEXT }),
  hostnameLengthLimit: COUNT,
  dynamicSchemaSpec: TEXT,
  cloudCredentialSecretName: TEXT,
});

const FILES = objectOf({ name: TEXT, items: listOf(objectOf({ key: TEXT, path: TEXT })) });

const SPEC = shapeOf<ClusterSpec>({
  kubernetesVersion: TEXT,
  cloudCredentialSecretName: TEXT,
  localClusterAuthEndpoint: objectOf({ enabled: BOOLEAN, fqdn: TEXT }),
  rkeConfig: shapeOf<ClusterSpec['rkeConfig']>({
    additionalManifest: TEXT,
    chartValues: MAPPING,
    dataDirectories: objectOf({ k8sDistro: TEXT }),
    etcd: MAPPING,
    upgradeStrategy: MAPPING,
    networking: objectOf({ stackPreference: TEXT }),
    machineSelectorFiles: listOf(
      objectOf({
        machineLabelSelector: MAPPING,
        fileSources: listOf(objectOf({ secret: FILES, configMap: FILES })),
      }),
    ),
    machinePools: listOf(POOL),
    machinePoolDefaults: objectOf({ hostnameLengthLimit: COUNT }),
    machineGlobalConfig: MAPPING,
    machineSelectorConfig: listOf(objectOf({ config: MAPPING, machineLabelSelector: MAPPING })),
  }),
});

/** Wherever that is, so that a misspelt or misplaced key cannot hide a cluster's pools from the checks. */
function namesHetznerConfig(value: unknown): boolean {
  if (typeof value !== 'object' || !value) return false;
  const { metadata: _, status: __, ...rest } = value as Json;
  return rest.kind === MACHINE_CONFIG.kind || Object.values(rest).some(namesHetznerConfig);
}

/** Rancher's management API and Cluster API have a kind Cluster too, with no `rkeConfig`. */
export function isCluster({ value }: Node, kind: string): boolean {
  return (
    kind === 'provisioning.cattle.io.cluster' ||
    (kind === 'cluster' && text(valueAt(value, 'apiVersion')).startsWith('provisioning.cattle.io')) ||
    // Known by its content, so that a mistyped kind cannot hide a cluster from the checks.
    valueAt(value, 'spec.rkeConfig.machinePools') !== undefined ||
    (kind === 'cluster' && namesHetznerConfig(value))
  );
}

function isHetznerPool(pool: Node): boolean {
  const reference = pool.at('machineConfigRef');
  const kind = reference.at('kind');
  if (kind.text() === MACHINE_CONFIG.kind) return true;
  if (/hetzner/i.test(kind.text().normalize('NFKC')) || (reference.isSet && !kind.text())) {
    throw kind.error(`this must be ${MACHINE_CONFIG.kind}, or the kind of another driver's config`);
  }
  return false;
}

export function hasHetznerPool(cluster: Node): boolean {
  const pools = cluster.at('spec').at('rkeConfig').at('machinePools').items();
  return pools.filter(isHetznerPool).length > 0 || namesHetznerConfig(cluster.value);
}

export function readCluster(cluster: Node): StoredCluster {
  const [metadata, spec, status] = [cluster.at('metadata'), cluster.at('spec'), cluster.at('status')];
  const name = metadata.at('name').text();
  if (!name) throw metadata.at('name').error('a cluster needs a name');
  const isReady = status.at('ready').boolean();
  return {
    origin: new Origin(cluster, CLUSTER.kind),
    name,
    namespace: metadata.at('namespace').text(),
    labels: object(metadata.at('labels').value) as Record<string, string>,
    annotations: object(metadata.at('annotations').value) as Record<string, string>,
    spec: spec.read(SPEC, {}) as ClusterSpec,
    fileFindings: [...checkKind(cluster, CLUSTER), ...checkClusterFile(cluster.mapping())],
    failure: failureOf(cluster.value),
    // Tools that write manifests often leave an empty one.
    status: Object.keys(status.mapping()).length
      ? { isReady, hasNodes: isReady || status.at('agentDeployed').boolean() }
      : undefined,
  };
}
