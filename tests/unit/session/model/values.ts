import fc from 'fast-check';
import { OTHER_TOKEN, sshKey, TOKEN } from '../../../../sandbox/hetzner';

const [OPS, DEPLOY] = [sshKey(6001, 'ops').public_key, sshKey(6002, 'deploy').public_key];

const CLOUD_INIT = '#cloud-config\nwrite_files:\n  - path: /a\n    content: |\n      text\n';
export const BROKEN_YAML = '  stray: indentation';

/** Sound values, faulty ones, and sound ones as scripts and the clipboard leave them. */
export const TEXTS = {
  serverLocation: ['fsn1', 'fsn1', 'nbg1', 'hel1', 'fsn1 ', 'mars1'],
  serverType: ['cx23', 'cx23', 'cx33', 'cax11', 'cx21', ' cx23', OTHER_TOKEN],
  image: ['ubuntu-24.04', 'debian-12', 'ubuntu-24.04 ', 'ubuntu-24.04\n', 'docker-ce', '900001', 'plan9', ''],
  imageArch: ['', '', 'x86'],
  placementGroup: ['', 'control-plane', '7001', 'full-group', 'fresh', '77', 'control-plane '],
  sshUser: ['root', 'deploy', ' deploy', 'deploy\n', '', TOKEN],
  sshPort: ['22', '2222', '22 ', '22\n', '70000', '', OTHER_TOKEN],
  userData: [
    '',
    CLOUD_INIT,
    `\n${CLOUD_INIT}`,
    `\uFEFF${CLOUD_INIT}`,
    CLOUD_INIT.replaceAll('\n', '\r\n'),
    'timezone: a\n',
    `#cloud-config\na: 1\n${BROKEN_YAML}\n`,
    `#cloud-config\nb: 2\na: 1\n${BROKEN_YAML}\n`,
    `#!/bin/sh\nlogin ${OTHER_TOKEN}\n`,
  ],
};

export const ENTRIES = {
  networks: ['4001', 'k8s-net', '4002', 'storage-net', '4005', 'other-net', '77', ' k8s-net', '', TOKEN],
  firewalls: ['5001', 'base', 'web-only', '5003', 'workers', 'old', 'base\n', ''],
  additionalKey: [OPS, `${OPS}\n`, DEPLOY.replace('deploy@', 'laptop@'), 'ops', 'nobody', '', OTHER_TOKEN],
  serverLabel: [
    'lb=ingress',
    'lb=api',
    'team=data',
    ' team = data ',
    'env=prod',
    'no equals',
    '',
    `t=${TOKEN}`,
  ],
  keyLabel: ['a=b', 'a=c', 'c=d\n', ' e=f', 'no equals', ''],
  volumes: ['9001', 'data-free', '9002'],
};

const SWITCHES = ['autoSpread', 'usePrivateNetwork', 'disablePublicIpv4', 'disablePublicIpv6'];

export const KEYS = [...Object.keys(TEXTS), ...Object.keys(ENTRIES), ...SWITCHES];

/** For each control, a value that is right whatever the others hold. */
export const RIGHT = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  placementGroup: '',
  sshPort: '22',
  userData: CLOUD_INIT,
  firewalls: [],
  additionalKey: [OPS],
  keyLabel: ['c=d'],
  volumes: [],
};

function listOf(entries, maxLength) {
  return fc.option(fc.array(fc.constantFrom(...entries), { maxLength }), { freq: 10 });
}

const VALUES = {
  ...Object.fromEntries(Object.entries(TEXTS).map(([key, texts]) => [key, fc.constantFrom(...texts)])),
  ...Object.fromEntries(Object.entries(ENTRIES).map(([key, entries]) => [key, listOf(entries, 3)])),
  ...Object.fromEntries(SWITCHES.map((key) => [key, fc.constantFrom(false, false, true)])),
  firewalls: fc.oneof(
    listOf(ENTRIES.firewalls, 3),
    fc.array(fc.constantFrom(...ENTRIES.firewalls), { minLength: 5, maxLength: 7 }),
  ),
  serverLabel: listOf([...ENTRIES.serverLabel, 'lb=ingress', 'lb=ingress'], 4),
  volumes: fc.constantFrom(null, [], [], ['data-free']),
  imageId: fc.constantFrom('', '0', '0', '900001', '1002'),
};

export const configs = fc.record(VALUES, {
  requiredKeys: ['serverLocation', 'serverType', 'image', 'networks', 'firewalls'],
  noNullPrototype: true,
});

/** What someone else stores while the form is open. */
export const otherEdits = fc
  .subarray(Object.keys(VALUES), { minLength: 1, maxLength: 4 })
  .chain((keys) => fc.record(Object.fromEntries(keys.map((key) => [key, VALUES[key]]))));

export const nodeLabels = fc.constantFrom(
  {},
  { lb: 'ingress' },
  { lb: 'api' },
  { lb: 'ingress', env: 'prod' },
  { team: 'web' },
  { 'a b': 'c' },
  { t: OTHER_TOKEN },
);

export const quantities = fc.constantFrom(1, 3, 10, 11, 12);
