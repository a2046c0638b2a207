import { dump } from 'js-yaml';
import {
  addServer,
  firewall,
  inDays,
  makeEmptyProject,
  network,
  placementGroup,
  type Project,
} from '../../sandbox/hetzner';

// Many clusters of five nodes, each with its own network, firewall, placement group and cloud-init.

const POOLS = { servers: 3, workers: 2 };
const SUFFIXES = ['bcdfg', 'hjklm', 'npqrs'];
const NAMESPACE = 'fleet-default';

const namesOf = (count: number): string[] => Array.from({ length: count }, (_, index) => `shop${index}`);
const listOf = (items: object[]): string =>
  dump({ apiVersion: 'v1', kind: 'List', items }, { noRefs: true, lineWidth: -1 });
const userDataOf = (name: string): string =>
  `#cloud-config\nfqdn: ${name}.example.com\npackages: [nfs-common]\n`;

function nodesOf(cluster: string): { pool: string; name: string }[] {
  return Object.entries(POOLS).flatMap(([pool, size]) =>
    SUFFIXES.slice(0, size).map((suffix) => ({ pool, name: `${cluster}-${pool}-x7k2p-${suffix}` })),
  );
}

function configOf(cluster: string, pool: string, serverType: string): object {
  return {
    apiVersion: 'rke-machine-config.cattle.io/v1',
    kind: 'HetznerConfig',
    metadata: { name: `${cluster}-${pool}`, namespace: NAMESPACE },
    serverLocation: 'fsn1',
    serverType,
    image: 'ubuntu-24.04',
    networks: [cluster],
    firewalls: [cluster],
    placementGroup: pool === 'servers' ? cluster : '',
    serverLabel: [`cluster=${cluster}`],
    userDataFromFile: true,
    userData: `${userDataOf(cluster)}runcmd:\n  - |\n    echo "node-ip: $(private-address)" > /etc/rancher/rke2/config.yaml.d/90.yaml\n`,
  };
}

function clusterOf(name: string): object {
  const machinePools = Object.entries(POOLS).map(([pool, quantity]) => ({
    name: pool,
    quantity,
    ...(pool === 'servers' ? { etcdRole: true, controlPlaneRole: true } : { workerRole: true }),
    drainBeforeDelete: true,
    machineConfigRef: { kind: 'HetznerConfig', name: `${name}-${pool}` },
  }));
  const calicoNetwork = { mtu: 1400, nodeAddressAutodetectionV4: { cidrs: ['10.0.0.0/16'] } };
  return {
    apiVersion: 'provisioning.cattle.io/v1',
    kind: 'Cluster',
    metadata: { name, namespace: NAMESPACE },
    spec: {
      kubernetesVersion: 'v1.34.10+rke2r1',
      cloudCredentialSecretName: 'cattle-global-data:cc-abcde',
      rkeConfig: { machinePools, chartValues: { 'rke2-calico': { installation: { calicoNetwork } } } },
    },
  };
}

export function clustersOf(count: number, workerType = 'cx23'): string {
  return listOf(
    namesOf(count).flatMap((name) => [
      configOf(name, 'servers', 'cx23'),
      configOf(name, 'workers', workerType),
      clusterOf(name),
    ]),
  );
}

export function machinesOf(count: number): string {
  const machineOf = (cluster: string, pool: string, name: string): object => ({
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind: 'Machine',
    metadata: {
      name,
      namespace: NAMESPACE,
      creationTimestamp: inDays(-30),
      labels: { 'rke.cattle.io/rke-machine-pool-name': pool },
    },
    spec: { clusterName: cluster, infrastructureRef: { kind: 'HetznerMachine', name } },
    status: { nodeRef: { name } },
  });
  return listOf(
    namesOf(count).flatMap((cluster) =>
      nodesOf(cluster).map(({ pool, name }) => machineOf(cluster, pool, name)),
    ),
  );
}

export function projectOf(count: number): Project {
  const project = makeEmptyProject();
  for (const [index, cluster] of namesOf(count).entries()) {
    const own = {
      ...project,
      networks: [network(index + 1, cluster, '10.0.0.0/16', 'eu-central')],
      firewalls: [firewall(index + 1, cluster, [])],
    };
    const group = placementGroup(index + 1, cluster, 0);
    for (const { pool, name } of nodesOf(cluster)) {
      const { id } = addServer(own, { name, labels: { cluster }, networks: [cluster], firewalls: [cluster] });
      if (pool === 'servers') group.servers.push(id);
    }
    project.networks.push(...own.networks);
    project.firewalls.push(...own.firewalls);
    project.placement_groups.push(group);
  }
  return project;
}

/** The clusters of the tests' RKE1 fleet, again and again under other names. */
export function rke1ClustersOf(fleet: string, count: number): string {
  const copies = Math.ceil(count / 2);
  return Array.from({ length: copies }, (_, index) =>
    fleet.replace(/\b(c|np|nt)-([a-z\d]{5})\b|displayName: \w.*/g, (whole) => `${whole}${index}`),
  ).join('---\n');
}
