// What Rancher's controllers and the driver make of a cluster's pools.
import { createHash } from 'node:crypto';
import type { Config } from '../driver';
import { addServer, inDays, type Project } from '../hetzner';
import type { Cluster, MachinePool, SavedPool } from './clusters';
import { DEPLOYMENT, MACHINE, MACHINE_TEMPLATE, WORKSPACE, type Resource, type Resources } from './resources';

const GROUP = 'rke-machine.cattle.io';
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

export interface Machine extends Resource {
  metadata: Resource['metadata'] & { name: string };
  spec: { clusterName: string; infrastructureRef: { name: string }; providerID?: string };
  status: { phase: string; nodeRef?: { name: string } };
}

/** Looks random, but is the same on every run. */
function suffixOf(seed: string): string {
  const bytes = [...createHash('sha256').update(seed).digest().subarray(0, 5)];
  return bytes.map((byte) => SUFFIX_LETTERS[byte % SUFFIX_LETTERS.length]).join('');
}

function referenceTo(kind: string, name: string): object {
  return { apiGroup: GROUP, apiVersion: `${GROUP}/v1`, kind, name, namespace: WORKSPACE };
}

function labelsOf(cluster: string, pool: MachinePool): Record<string, string> {
  const roles = { etcd: pool.etcdRole, 'control-plane': pool.controlPlaneRole, worker: pool.workerRole };
  return {
    'cluster.x-k8s.io/cluster-name': cluster,
    'cluster.x-k8s.io/deployment-name': `${cluster}-${pool.name}`,
    'rke.cattle.io/rke-machine-pool-name': pool.name,
    ...Object.fromEntries(
      Object.entries(roles).flatMap(([role, has]) => (has ? [[`rke.cattle.io/${role}-role`, 'true']] : [])),
    ),
  };
}

function createServer(project: Project, name: string, config: Config): void {
  const list = (key: string): string[] => (config[key] ?? []) as string[];
  addServer(project, {
    name,
    type: config.serverType as string,
    location: config.serverLocation as string,
    labels: Object.fromEntries(list('serverLabel').map((label) => label.split('='))),
    networks: list('networks'),
    firewalls: list('firewalls'),
    hasIpv4: !config.disablePublic && !config.disablePublicIpv4,
  });
}

/** Gives a pool its template, its deployment, and machines that joined a month ago, each with a server. */
export function provision(resources: Resources, cluster: Cluster, saved: SavedPool, project: Project): void {
  const { pool, effective } = saved;
  const clusterName = String(cluster.metadata.name);
  const deployment = `${clusterName}-${pool.name}`;
  const template = `${deployment}-${createHash('sha256').update(JSON.stringify(effective)).digest('hex').slice(0, 8)}`;
  const labels = labelsOf(clusterName, pool);
  const replicas = Number(pool.quantity);
  const annotations = {
    'rke.cattle.io/cloned-from-name': pool.machineConfigRef.name,
    'objectset.rio.cattle.io/owner-name': clusterName,
  };

  resources.put(MACHINE_TEMPLATE, {
    metadata: { namespace: WORKSPACE, name: template, annotations },
    spec: { clusterName, template: { spec: effective } },
  });
  const infrastructureRef = referenceTo('HetznerMachineTemplate', template);
  resources.put(DEPLOYMENT, {
    metadata: { namespace: WORKSPACE, name: deployment },
    spec: { clusterName, replicas, template: { metadata: { labels }, spec: { infrastructureRef } } },
    status: { replicas, availableReplicas: replicas, updatedReplicas: replicas, upToDateReplicas: replicas },
  });
  for (let index = 0; index < replicas; index++) {
    const name = `${deployment}-${suffixOf(template)}-${suffixOf(`${template} ${index}`)}`;
    const machine = {
      metadata: { namespace: WORKSPACE, name, labels },
      spec: { clusterName, infrastructureRef: referenceTo('HetznerMachine', name) },
      status: { phase: 'Running', nodeRef: { name } },
    };
    resources.put(MACHINE, machine, inDays(-30));
    createServer(project, name, effective);
  }
}
