import { createHash } from 'node:crypto';
import { addServer, inDays, type Project } from '../../../sandbox/hetzner';
import { nodeDriver } from './clusters';

const LETTERS = 'bcdfghjklmnpqrstvwxz2456789';
const suffixOf = (seed: string) =>
  [...createHash('sha256').update(seed).digest().subarray(0, 5)]
    .map((byte) => LETTERS[byte % LETTERS.length])
    .join('');

/** With the annotation that cloud-init in a pool needs. */
export const DRIVER = nodeDriver({
  annotations: {
    privateCredentialFields: 'apiToken',
    'nodedriver.cattle.io/file-to-field-aliases': 'userData:userData',
  },
});

export const machineNameOf = (cluster: string, pool: string, index = 0) =>
  `${cluster}-${pool}-${suffixOf(pool)}-${suffixOf(`${cluster} ${pool} ${index}`)}`;

/** One that joined a month ago, unless `status` says otherwise. */
export const machine = (
  cluster: string,
  pool: string,
  name: string,
  status: object = { nodeRef: { name } },
) => ({
  apiVersion: 'cluster.x-k8s.io/v1beta1',
  kind: 'Machine',
  metadata: {
    name,
    namespace: 'fleet-default',
    creationTimestamp: inDays(-30),
    labels: { 'rke.cattle.io/rke-machine-pool-name': pool },
  },
  spec: { clusterName: cluster, infrastructureRef: { kind: 'HetznerMachine', name } },
  status,
});

function createServer(project: Project, name: string, config: any) {
  const { id } = addServer(project, {
    name,
    type: config.serverType,
    location: config.serverLocation,
    labels: Object.fromEntries((config.serverLabel ?? []).map((label) => label.split('='))),
    networks: config.networks,
    firewalls: config.firewalls,
    hasIpv4: !config.disablePublic,
  });
  project.placement_groups.find((group) => group.name === config.placementGroup)?.servers.push(id);
  for (const volume of project.volumes.filter((each) => config.volumes?.includes(String(each.id)))) {
    Object.assign(volume, { server: id, assignee: { id, type: 'server' } });
  }
}

/** Gives each cluster among the objects its servers, and returns its Machines. */
export function provision(project: Project, objects: any[]) {
  const configs = new Map(
    objects.filter(({ kind }) => kind === 'HetznerConfig').map((each) => [each.metadata.name, each]),
  );
  return objects
    .filter(({ kind }) => kind === 'Cluster')
    .flatMap(({ metadata, spec }) =>
      spec.rkeConfig.machinePools.flatMap((pool) =>
        Array.from({ length: pool.quantity ?? 1 }, (_, index) => {
          const name = machineNameOf(metadata.name, pool.name, index);
          createServer(project, name, configs.get(pool.machineConfigRef.name));
          return machine(metadata.name, pool.name, name);
        }),
      ),
    );
}
