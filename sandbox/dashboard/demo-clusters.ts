import type { ClusterSeed } from './clusters';

const NODE = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  networks: ['4001'],
  firewalls: ['5001'],
  userDataFromFile: true,
};

/** One cluster in good order, and one with the faults that pools made by hand often have. */
export const DEMO_CLUSTERS: ClusterSeed[] = [
  {
    name: 'shop',
    pools: [
      { pool: { name: 'control', workerRole: false }, config: { ...NODE, placementGroup: 'control-plane' } },
      {
        pool: { name: 'workers', labels: { lb: 'ingress' } },
        config: { ...NODE, serverType: 'cx33', serverLabel: ['lb=ingress'] },
      },
    ],
  },
  {
    name: 'needs-care',
    pools: [{ config: { serverLocation: 'fsn1', serverType: 'cpx21', image: 'debian-11' } }],
  },
];
