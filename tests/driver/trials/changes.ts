// Changes to a sound config, by topic. Which list holds one only steers the mix: the real driver says what it does.

const byId = (imageId: unknown, image = '') => ({ imageId, image });
const each = (key: string, ...values: unknown[]) => values.map((value) => ({ [key]: value }));
const labels = (key: string, ...entries: string[]) => each(key, ...entries.map((entry) => [entry]));
const cloudConfig = (...bodies: string[]) =>
  each('userData', ...bodies.map((body) => `#cloud-config\n${body}`));
const PRIVATE = { networks: ['k8s-net'], usePrivateNetwork: true };

export const TOPICS: Record<string, { usual: object[]; odd: object[] }> = {
  token: { usual: [], odd: each('apiToken', '', 'wrong', '<64 x a>', ' <token>') },
  location: {
    usual: each('serverLocation', 'nbg1', 'hel1'),
    odd: each('serverLocation', '', 'ash', 'nowhere', 'FSN1', ' fsn1', '2', null, ['fsn1'], ['nbg1', 'fsn1']),
  },
  type: {
    usual: each('serverType', 'cx33', 'cax11', 'ccx13', 'cpx31'),
    odd: [
      ...each('serverType', '', 'cx11', 'CX23', '207', 'cpx11', 'cx43', true),
      { serverType: 'cpx11', serverLocation: '' },
      { serverType: 'cx43', serverLocation: '' },
    ],
  },
  image: {
    usual: [...each('image', 'debian-12', 'docker-ce'), byId('900001'), byId('1002'), { imageArch: 'x86' }],
    odd: [
      ...each('image', '', 'ubuntu-20.04', 'debian-11', 'fedora-43', 'node-base', '900001', '-x', '--'),
      ...['ubuntu-16.04', 'ubuntu-18.04', 'ubuntu-20.04', 'ubuntu-24.04', 'debian-9'].map((name) =>
        byId('900001', name),
      ),
      ...[
        '900002',
        '900003',
        '900004',
        '1003',
        '1006',
        '77',
        'node-base',
        '-1',
        '+900001',
        '0900001',
        ' 900001',
        '0xdbba1',
      ].map((id) => byId(id)),
      byId(900001),
      byId(15512617),
      { imageId: '0' },
      { imageId: '00' },
      { ...byId('900001'), imageArch: 'x86' },
      { ...byId('2002'), serverType: 'cax11' },
      { image: 'docker-ce', serverType: 'cax11' },
      ...each('imageArch', 'arm', 'amd64'),
    ],
  },
  networks: {
    usual: [...each('networks', ['4001'], ['storage-net', 'k8s-net'], ['4001', '4002', '4006']), PRIVATE],
    odd: [
      ...labels(
        'networks',
        'gone',
        '4999',
        '',
        ' k8s-net',
        'k8s-net,storage-net',
        'us-net',
        'no-subnet',
        'full-net',
        '2026',
        '04001',
        '+4001',
      ),
      ...each(
        'networks',
        ['4001', '4005'],
        ['4001', 'k8s-net'],
        ['4001', '4002', '4006', '4008'],
        'k8s-net',
        'gone',
        [4001],
        [null],
      ),
      { networks: ['no-subnet'], serverLocation: '' },
      { networks: ['us-net'], serverLocation: '' },
      ...each('usePrivateNetwork', true, 'true', 'false'),
    ],
  },
  addresses: {
    usual: [
      { disablePublicIpv6: true },
      { ...PRIVATE, disablePublicIpv4: true },
      { networks: ['4001'], disablePublic: true },
    ],
    odd: [
      ...['disablePublic', 'disablePublicIpv4', 'disablePublic4', 'disablePublic6'].map((key) => ({
        [key]: true,
      })),
      { disablePublicIpv4: true, disablePublicIpv6: true },
      { disablePublicIpv4: true, disablePublicIpv6: true, networks: ['4001'] },
      { disablePublicIpv4: true, disablePublicIpv6: true, ...PRIVATE },
      { disablePublicIpv4: true, disablePublicIpv6: true, ...PRIVATE, firewalls: ['base'] },
      { disablePublicIpv4: true, usePrivateNetwork: true },
    ],
  },
  primaryIps: {
    usual: [
      ...each('primaryIpv4', '9501', 'ipv4-free', '192.0.2.10'),
      ...each('primaryIpv6', '9504', '2001:db8:1::'),
    ],
    odd: [
      ...each('primaryIpv4', 'gone', 'ipv4-assigned', 'ipv4-helsinki', 'ipv6-free', '192.0.2.99'),
      ...each('primaryIpv6', '2001:db8:1::/64', 'ipv4-free'),
      { primaryIpv4: '9501', disablePublicIpv4: true },
      { primaryIpv6: '9504', disablePublic: true, networks: ['4001'] },
      { primaryIpv4: 'ipv4-helsinki', serverLocation: '' },
    ],
  },
  firewalls: {
    usual: each('firewalls', ['5001'], ['web-only', 'base'], ['5001', '5002', '5003', '5004', '5005']),
    odd: [
      ...labels('firewalls', 'gone', '', '-dashed'),
      ...each('firewalls', ['5001', 'base'], ['5001', '5002', '5003', '5004', '5005', '5006']),
    ],
  },
  volumes: {
    usual: labels('volumes', '9001', 'data-free'),
    odd: [
      ...labels('volumes', 'gone', '', 'data-attached', 'data-helsinki'),
      { volumes: ['9001', 'data-free'] },
    ],
  },
  placement: {
    usual: [...each('placementGroup', '7001', 'control-plane', 'new-group'), { autoSpread: true }],
    odd: [
      ...each('placementGroup', 'full-group', '7999', '2026', '-dashed', '--', 'two words', 7001),
      { placementGroup: 'control-plane', autoSpread: true },
      { autoSpread: 'yes' },
    ],
  },
  keys: {
    usual: [
      ...labels('additionalKey', '<ops key>', '<new key>'),
      ...labels('keyLabel', 'team=ops'),
      { existingKeyId: '0' },
    ],
    odd: [
      ...labels(
        'additionalKey',
        'ops',
        '6001',
        '',
        '<cut key>',
        ' <ops key> ',
        'no-pty <ops key>',
        'mine: <ops key>',
        'my old <ops key>',
        '# <ops key>',
        '<ops key>\n<new key>',
      ),
      { additionalKey: ['<new key>', '<new key>'] },
      ...labels('keyLabel', '', 'team', 'a b=c', 'hetzner.cloud/a=b'),
      ...each('existingKeyId', '6001', '6999', 'ops'),
      { existingKeyPath: 'ops-key' },
      { existingKeyPath: 'ops-key', additionalKey: ['<new key>'] },
      { existingKeyPath: 'ops-key', keyLabel: ['a b=c'] },
      { existingKeyPath: 'ops-key', existingKeyId: '6001' },
      { existingKeyPath: 'ops-key', existingKeyId: '6999' },
    ],
  },
  labels: {
    usual: each(
      'serverLabel',
      [],
      ['env=prod'],
      ['lb=ingress', 'example.com/Team_1=a.b-c'],
      ['empty='],
      ['<63 x k>=<63 x v>'],
    ),
    odd: [
      ...labels(
        'serverLabel',
        '',
        ' ',
        'env',
        '=prod',
        'a=b=c',
        'a=b c',
        'a =b',
        'a=b ',
        'a=b,c=d',
        '-a=b',
        'a=-b',
        'a=ü',
        '<64 x k>=v',
        'k=<64 x v>',
        'Example.com/a=b',
        'a/b/c=d',
        'csi.hetzner.cloud/a=b',
      ),
      ...each('serverLabel', ['a=2', 'a=1'], ['a=1', 'a=1'], ['a=not valid', 'a=valid'], 'env=prod', 'env', {
        env: 'prod',
      }),
    ],
  },
  userData: {
    usual: [...cloudConfig('timezone: UTC', 'runcmd:\n  - echo a=b'), { userData: '#!/bin/sh\necho hello' }],
    odd: [
      ...each(
        'userData',
        'timezone: UTC',
        ' ',
        '\n#cloud-config\ntimezone: UTC',
        '\ufeff#cloud-config\ntimezone: UTC',
        '#cloud-config\r\ntimezone: UTC\r\n',
        '#cloud-config-archive\n- a',
        '#include\n/a',
        '--help',
        '/missing',
        '#!/bin/sh\n# <40000 x a>',
      ),
      ...cloudConfig(
        '',
        'a: [',
        '- a',
        'runcmd: echo',
        'write_files: {}',
        'runcmd:',
        'a: 1\na: 2',
        'a: 1\n---\nb: 2',
        'ssh_pwauth: no',
        'a: &x { b: 1 }\nc: { <<: *x }',
        'a: !custom b',
        'a: <21000 x a>',
        'a: <23000 x a>',
        'a: <32740 x a>',
        'a: <32760 x a>',
        'a: <17000 x ü>',
        'a: 1 # <33000 x a>',
        'a:\n<4000 x - b\n>',
      ),
      ...each('userDataFromFile', true, false),
      { userDataFromFile: true, userData: 'cloud-init.yaml' },
      { userDataFromFile: true, userData: '#cloud-config\ntimezone: UTC' },
      { userDataFile: 'cloud-init.yaml' },
      { userDataFile: 'cloud-init.yaml', userDataFromFile: false },
      { userDataFile: 'cloud-init.yaml', userDataFromFile: true },
      { userDataFile: 'cloud-init.yaml', userData: '#cloud-config\ntimezone: UTC' },
    ],
  },
  access: {
    usual: [{ sshUser: 'admin' }, { sshPort: '2222' }],
    odd: [
      ...each('sshPort', '', '0', '70000', '-1', 'ssh', '022', '+22', '22.0', 2222),
      { sshUser: '' },
      { sshUser: '-l' },
    ],
  },
  waiting: {
    usual: [{ waitOnError: '1' }, { waitOnPolling: '2' }, { waitForRunningTimeout: '60' }],
    odd: [
      ...each('waitOnError', '-1', '1s', '08'),
      ...each('waitOnPolling', '0', '0.5'),
      { waitForRunningTimeout: ' 60' },
      { onError: '' },
    ],
  },
  forks: {
    usual: each('additionalUserData', 'locale: C', '#cloud-config\nruncmd:\n  - echo more'),
    odd: [
      ...each(
        'additionalUserData',
        '#cloud-config',
        'a: [',
        '- a',
        'a: 1\\nb: 2',
        'a: 1\na: 2',
        'a: <33000 x a>',
        '#!/bin/sh\necho more',
      ),
      { additionalUserData: 'locale: C', userData: '#cloud-config\ntimezone: UTC' },
      { additionalUserData: 'locale: C', userData: '#!/bin/sh\necho hello' },
      { additionalUserData: 'locale: C', userData: 'cloud-init.yaml', userDataFromFile: true },
    ],
  },
  zsys: {
    usual: [
      ...each('existingSshKey', 'ops', '6001'),
      { clusterId: 'shop' },
      { createFirewall: true, clusterId: 'shop', firewallName: 'shop-nodes', autoCreateFirewallRules: true },
    ],
    odd: [
      ...each('existingSshKey', 'gone', '<ops key>'),
      ...each('clusterId', 'two words', 'a--b', 'a_b.c', '<64 x a>'),
      { createFirewall: true },
      { createFirewall: true, firewalls: ['base'] },
      { createFirewall: true, firewallName: 'base' },
      { createFirewall: true, autoCreateFirewallRules: true, disablePublicIpv4: true, ...PRIVATE },
      { autoCreateFirewallRules: true },
    ],
  },
};

/** A template keeps a key that the installed driver lacks, so these are tried on every release. */
export const LEFT_OVER = [
  { serverLabel: ['left=over'] },
  { onError: '0' },
  { additionalUserData: 'left: over' },
  { clusterId: '' },
];
