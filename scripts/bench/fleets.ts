import { dump } from 'js-yaml';
import { schemaOf } from '../../sandbox/driver';

/** The two forms in which kubectl prints a list. */
const FORMATS = {
  yaml: (list: object): string => dump(list, { noRefs: true, noArrayIndent: true }),
  json: (list: object): string => JSON.stringify(list, null, 4),
};

const DEFAULTS = Object.fromEntries(
  Object.entries(schemaOf('5.0.2')).map(([key, field]) => [key, field?.default ?? []]),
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

/** Machine configs whose script is this text again and again, for 30 KiB. No two are alike, so none is remembered. */
export function configsWith(text: string, count: number): string {
  const items = Array.from({ length: count }, (_, at) => ({
    apiVersion: 'rke-machine-config.cattle.io/v1',
    kind: 'HetznerConfig',
    metadata: { name: `pool-${at}` },
    image: 'ubuntu-24.04',
    userData: `#!/bin/sh\n${text.repeat((30 * 1024) / text.length)}echo ${at}`,
  }));
  return JSON.stringify({ apiVersion: 'v1', items, kind: 'List' });
}
