import { TOKEN } from './hetzner';
import type { TemplateSeed } from './rancher';

const CREATOR = { 'cattle.io/creator': 'norman' };

/** Templates that fit the fake Hetzner's usual project: two sound ones and one that has aged badly. */
export const DEMO_TEMPLATES: TemplateSeed[] = [
  {
    name: 'ingress-workers',
    labels: { ...CREATOR, role: 'worker', lb: 'ingress' },
    hetznerConfig: {
      apiToken: TOKEN,
      serverLocation: 'fsn1',
      serverType: 'cx33',
      image: 'ubuntu-24.04',
      networks: ['4001'],
      firewalls: ['5001'],
      serverLabel: ['role=worker', 'lb=ingress'],
    },
  },
  {
    name: 'arm-from-snapshot',
    labels: { ...CREATOR, env: 'staging' },
    hetznerConfig: {
      apiToken: TOKEN,
      serverLocation: 'hel1',
      serverType: 'cax21',
      image: '',
      imageId: '900003',
      firewalls: ['base'],
      userData: '#cloud-config\ntimezone: Europe/Helsinki',
    },
  },
  {
    name: 'needs-repair',
    labels: CREATOR,
    hetznerConfig: {
      apiToken: TOKEN,
      serverLocation: 'nbg1',
      serverType: 'cpx21',
      image: 'debian-11',
      networks: ['4003'],
      firewalls: ['5003'],
      serverLabel: [''],
    },
  },
];
