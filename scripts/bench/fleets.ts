import { dump } from 'js-yaml';
import { RECOMMENDED_RELEASE } from '../../core/driver/releases';
import { schemaOf } from '../../core/driver/schema';
import {
  allowIn,
  firewall,
  LARGE_PROJECT,
  loadBalancer,
  makeProject,
  type Project,
} from '../../sandbox/hetzner';

/** The two forms in which kubectl prints a list. */
const FORMATS = {
  yaml: (list: object): string => dump(list, { noRefs: true, noArrayIndent: true }),
  json: (list: object): string => JSON.stringify(list, null, 4),
};

const DEFAULTS = Object.fromEntries(
  Object.entries(schemaOf(RECOMMENDED_RELEASE)).map(([key, field]) => [key, field?.default ?? []]),
);

/** As large as a real one: every default, its own token, labels and cloud-init. One in ten has an error. */
function nodeTemplate(index: number): object {
  return {
    apiVersion: 'management.cattle.io/v3',
    hetznerConfig: {
      ...DEFAULTS,
      apiToken: `FAKE${index}`.padEnd(64, 'x'),
      serverLocation: 'fsn1',
      serverType: 'cx23',
      image: 'ubuntu-24.04',
      imageId: index % 10 === 0 ? '424242' : '',
      networks: [String(1000 + index)],
      firewalls: ['base'],
      serverLabel: ['role=worker', `pool=pool-${index}`],
      userData: `#cloud-config\nfqdn: pool-${index}.example.com\ntimezone: Europe/Berlin`,
    },
    kind: 'NodeTemplate',
    metadata: {
      annotations: { 'field.cattle.io/creatorId': 'user-abcde', ownerBindingsCreated: 'true' },
      creationTimestamp: '2024-05-01T10:00:00Z',
      generateName: 'nt-',
      generation: 1,
      labels: { 'cattle.io/creator': 'norman', role: 'worker' },
      name: `nt-${index}`,
      namespace: 'cattle-global-nt',
      resourceVersion: String(100_000 + index),
      uid: `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`,
    },
    spec: {
      cloudCredentialName: '',
      description: '',
      displayName: `pool-${index}`,
      driver: 'hetzner',
      engineInstallURL: 'https://example.com/install-docker.sh',
      useInternalIpAddress: true,
    },
  };
}

export function fleetOf(count: number, format: keyof typeof FORMATS): string {
  const items = Array.from({ length: count }, (_, at) => nodeTemplate(at));
  return FORMATS[format]({ apiVersion: 'v1', items, kind: 'List' });
}

/** The large project, with 200 more firewalls and 200 more load balancers that each select by label. */
export function crowdedProject(): Project {
  const project = makeProject(LARGE_PROJECT);
  for (let at = 0; at < 200; at++) {
    const selector = `role=worker,pool in (pool-${at},spare-${at})`;
    project.firewalls.push(firewall(50_000 + at, `pool-${at}`, [allowIn('443')], selector));
    project.load_balancers.push(loadBalancer(80_000 + at, `pool-${at}`, selector));
  }
  return project;
}
