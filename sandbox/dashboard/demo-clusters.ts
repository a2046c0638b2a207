import { addServer, type Project } from '../hetzner';
import type { ClusterSeed } from './clusters';

const PRIVATE_ADDRESS = `#cloud-config
runcmd:
  - |
    until address=$(ip -4 -o addr show to 10.0.0.0/16 | grep -o '10[.0-9]*' | head -1); [ -n "$address" ]; do sleep 1; done
    mkdir -p /etc/rancher/rke2/config.yaml.d
    echo "node-ip: $address" > /etc/rancher/rke2/config.yaml.d/90-address.yaml
`;
const CALICO = { mtu: 1400, nodeAddressAutodetectionV4: { cidrs: ['10.0.0.0/16'] } };

const NODE = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  networks: ['4001'],
  firewalls: ['5002'],
  userData: PRIVATE_ADDRESS,
  userDataFromFile: true,
};

/** One cluster in good order, and one with the faults that pools made by hand often have. */
export const DEMO_CLUSTERS: ClusterSeed[] = [
  {
    name: 'shop',
    rkeConfig: { chartValues: { 'rke2-calico': { installation: { calicoNetwork: CALICO } } } },
    pools: [
      {
        pool: { name: 'control-plane', workerRole: false },
        config: { ...NODE, placementGroup: 'control-plane' },
      },
      {
        pool: { name: 'workers', labels: { lb: 'ingress' } },
        config: { ...NODE, serverType: 'cx33', serverLabel: ['lb=ingress'] },
      },
    ],
  },
  {
    name: 'needs-care',
    pools: [
      { config: { serverLocation: 'fsn1', serverType: 'cpx21', image: 'debian-11', firewalls: ['5002'] } },
    ],
  },
];

/** The first of those, some months on: it has grown a pool whose type is being retired. */
export const RUNNING_DEMO_CLUSTERS = DEMO_CLUSTERS.map((seed): ClusterSeed => {
  const batch = { pool: { name: 'batch', quantity: 2 }, config: { ...NODE, serverType: 'cpx31' } };
  return seed.name === 'shop' ? { ...seed, isRunning: true, pools: [...seed.pools, batch] } : seed;
});

/** What a scale-down left behind while Hetzner was unreachable. */
export function addForgottenServer(project: Project): void {
  addServer(project, { name: 'shop-workers-x7k2p-9fj4d', type: 'cx33', networks: NODE.networks });
}
