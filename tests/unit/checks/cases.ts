import { sshKey } from '../../../sandbox/hetzner';

const OPS_KEY = sshKey(6001, 'ops').public_key;
const POOL = { engine: 'rke2' };
const PRIVATE = { disablePublic: true, firewalls: [], networks: ['4001'] };
const byId = (imageId, rest = {}) => ({ image: '', imageId, ...rest });

/**
 * A change to a sound config, every problem that it must give as "severity code field",
 * and optionally the surroundings and what the first problem's repair must store.
 */
export const CASES = [
  [{}, []],
  [{}, [], POOL],
  [byId('1002', { onError: '0' }), ['error driver-unusable onError'], { release: '3.11.0' }],
  [{ onError: '0' }, ['error flag-unknown onError']],
  [{ sshPort: '22', ...byId('1002') }, ['error flag-unknown sshPort'], { release: '3.6.0' }],
  [
    { disablePublic6: true },
    ['error flag-misnamed disablePublic6'],
    {},
    { disablePublic6: false, disablePublicIpv6: true },
  ],
  [
    { disablePublic4: true, ...byId('1002') },
    ['error flag-misnamed disablePublic4'],
    { release: '3.9.0' },
    { disablePublic4: false },
  ],
  [{ sshPort: '70000' }, ['error value-invalid sshPort', 'warning firewall-blocks-rancher firewalls']],
  [
    { waitOnError: '1.5', autoSpread: 'yes', networks: '1' },
    ['error value-invalid waitOnError', 'error value-invalid autoSpread', 'error value-invalid networks'],
  ],
  [{ networks: [4001] }, ['error value-invalid networks'], POOL, { networks: ['4001'] }],
  [{ networks: [4001] }, ['error value-invalid networks'], {}, { networks: ['4001'] }],
  [{ waitOnError: 1000000 }, ['error value-invalid waitOnError'], {}, { waitOnError: '1000000' }],
  [{ networks: ['', '4001'] }, ['error entry-blank networks'], {}, { networks: ['4001'] }],

  [{ apiToken: '' }, ['error token-missing apiToken']],
  [{ apiToken: '' }, [], { hasHiddenToken: true }],
  [{ apiToken: 'short' }, ['warning token-format apiToken']],
  [{ apiToken: 'two words' }, ['error token-rejected apiToken']],
  [{ apiToken: 'x' }, ['warning token-in-pool apiToken'], POOL, { apiToken: '' }],

  [{ serverLocation: '' }, ['warning location-missing serverLocation']],
  [{ serverLocation: '' }, ['error location-missing serverLocation'], { release: '4.1.1' }],
  [{ serverLocation: 'mars1' }, ['error location-unknown serverLocation']],
  [{ serverType: '' }, ['error type-missing serverType']],
  [{ serverType: 'cx21' }, ['error type-unknown serverType']],
  [{ serverLocation: 'ash' }, ['error type-not-sold serverType']],
  [{ serverType: 'cpx21' }, ['error type-retired serverType']],
  [{ serverType: 'cpx21', serverLocation: 'ash' }, []],
  [{ serverType: 'cpx31' }, ['warning type-retiring serverType']],
  [{ serverLocation: 'hel1' }, ['warning type-low-stock serverType']],

  [{ image: '', imageId: '0' }, ['error image-missing image']],
  [{ image: 'ubuntu-22.04', imageId: '900001' }, ['error image-conflict image'], {}, { image: '' }],
  [{ image: 'ubuntu-18.04', imageId: '900001' }, ['warning image-leftover image'], {}, { image: '' }],
  [
    { image: 'ubuntu-18.04', imageId: '900001' },
    ['error image-conflict image'],
    { release: '5.0.1' },
    { image: '' },
  ],
  [byId('900001', { imageArch: 'x86' }), ['error image-arch-conflict imageArch'], {}, { imageArch: '' }],
  [{ image: '900001' }, ['error image-id-as-name image'], {}, byId('900001', { imageArch: '' })],
  [{}, ['warning image-name-ambiguous image'], { release: '3.12.2' }, byId('1002', { imageArch: '' })],
  [byId('424242'), ['error image-gone image']],
  [{ image: 'debian-11' }, ['error image-gone image']],
  [{ image: 'fedora-43' }, ['warning image-retiring image']],
  [{ serverType: 'cax11' }, []],
  [
    byId('1002', { serverType: 'cax11' }),
    ['error image-architecture image'],
    {},
    byId('2002', { imageArch: '' }),
  ],
  [{ serverType: 'cax11', imageArch: 'x86' }, ['error image-architecture image'], {}, { imageArch: '' }],
  [byId('900002'), ['error image-too-large image']],

  [{ networks: ['77', 'k8s-net'] }, ['error network-gone networks'], {}, { networks: ['k8s-net'] }],
  [{ networks: ['us-net'] }, ['error network-zone networks']],
  [{ networks: ['no-subnet'] }, ['error network-zone networks']],
  [{ networks: ['4001', '4005'] }, ['error network-overlap networks']],
  [{ networks: ['4001', '4002', '4006', '4007'] }, ['error network-limit networks']],
  [{ networks: ['crowded'] }, ['error network-full networks']],
  [
    { ...PRIVATE, disablePublic: false, disablePublicIpv4: true, disablePublicIpv6: true },
    ['error address-none disablePublicIpv4'],
    {},
    { usePrivateNetwork: true },
  ],
  [
    { disablePublicIpv4: true },
    ['warning address-ipv6-only disablePublicIpv4', 'warning firewall-blocks-rancher firewalls'],
  ],
  [{ ...PRIVATE, networks: [] }, ['error private-network-missing networks']],
  [
    { usePrivateNetwork: true, networks: ['4001'], firewalls: ['web-only'] },
    ['warning private-ssh usePrivateNetwork'],
  ],
  [PRIVATE, ['warning private-no-way-out networks'], POOL],
  [{ ...PRIVATE, networks: ['with-nat'] }, [], POOL],

  [{ firewalls: ['base', 'old'] }, ['error firewall-gone firewalls'], {}, { firewalls: ['base'] }],
  [{ firewalls: Array(6).fill('base') }, ['error firewall-limit firewalls']],
  [
    { firewalls: ['base', 'web-only', 'a', 'b', 'c'], serverLabel: ['role=worker'] },
    ['warning firewall-limit firewalls'],
  ],
  [{ firewalls: [] }, ['warning firewall-none firewalls']],
  [{ firewalls: [], serverLabel: ['role=worker'] }, []],
  [
    { ...PRIVATE, networks: ['with-nat'], firewalls: ['base'] },
    ['error firewall-private-only firewalls'],
    POOL,
    { firewalls: [] },
  ],
  [
    { firewalls: ['web-only'] },
    ['warning firewall-blocks-rancher firewalls', 'warning firewall-blocks-nodes firewalls'],
  ],
  [
    ['warning private-ssh usePrivateNetwork'],
  ],
  [
    { firewalls: ['base', 'mail-out'] },
    ['warning firewall-blocks-nodes firewalls', 'warning firewall-blocks-outbound firewalls'],
  ],
  [{ firewalls: ['mail-out'] }, ['warning firewall-blocks-outbound firewalls'], POOL],
  [{ firewalls: ['web-only'] }, [], POOL],
  [{ firewalls: ['wide-open'] }, ['warning firewall-exposes firewalls']],

  [{ additionalKey: [OPS_KEY.replace('ops@', 'other@')] }, []],
  [{ additionalKey: ['ops'] }, ['error key-malformed additionalKey'], {}, { additionalKey: [OPS_KEY] }],
  [
    { additionalKey: [sshKey(1, 'new').public_key] },
    ['warning key-gone additionalKey'],
    {},
    { additionalKey: [] },
  ],
  [{ existingKeyId: '5' }, ['error key-path existingKeyId'], {}, { existingKeyId: '0', existingKeyPath: '' }],
  [{ existingKeyPath: '/keys/a' }, ['warning key-path existingKeyPath'], {}, { existingKeyPath: '' }],

  [{ placementGroup: '7001', autoSpread: true }, ['error placement-conflict autoSpread']],
  [{ placementGroup: '77' }, ['error placement-gone placementGroup'], {}, { placementGroup: '' }],
  [{ placementGroup: 'fresh' }, ['warning placement-new placementGroup']],
  [{ placementGroup: 'full-group' }, ['error placement-full placementGroup']],
  [{ autoSpread: true }, ['error placement-too-small autoSpread'], { ...POOL, nodes: 11 }],
  [{ autoSpread: true }, [], { ...POOL, nodes: 10 }],

  [{ primaryIpv4: '192.0.2.10' }, ['warning attachment-single-node primaryIpv4'], {}, { primaryIpv4: '' }],
  [{ volumes: ['9001'] }, ['error attachment-single-node volumes'], { ...POOL, nodes: 2 }, { volumes: [] }],
  [{ volumes: ['lost'] }, ['error attachment-gone volumes'], {}, { volumes: [] }],
  [{ volumes: ['9003'] }, ['error attachment-location volumes'], {}, { volumes: [] }],
  [{ primaryIpv4: '9502' }, ['error attachment-in-use primaryIpv4'], {}, { primaryIpv4: '' }],
  [{ primaryIpv4: '9504' }, ['error primary-ip-family primaryIpv4'], {}, { primaryIpv4: '' }],
  [
    { primaryIpv6: '9504', disablePublicIpv6: true },
    ['error primary-ip-family primaryIpv6'],
    {},
    { primaryIpv6: '' },
  ],

  [{ serverLabel: [''] }, ['error label-blank serverLabel'], {}, { serverLabel: [] }],
  [
    { serverLabel: ['a'], keyLabel: ['a=b=c'] },
    ['error label-malformed serverLabel', 'error label-malformed keyLabel'],
  ],
  [{}, ['error label-malformed labels'], { nodeLabels: { 'a b': 'c' } }],
  [{ serverLabel: ['csi.hetzner.cloud/x=1'] }, ['error label-reserved serverLabel'], {}, { serverLabel: [] }],
  [{ serverLabel: ['a=1', 'a=2'] }, ['warning label-repeated serverLabel']],
  [{}, ['warning label-node-only labels'], { nodeLabels: { 'csi.hetzner.cloud/location': 'fsn1' } }],
  [
    { serverLabel: ['a=0'] },
    ['warning label-not-on-servers labels'],
    { nodeLabels: { a: '1', 'cattle.io/creator': 'norman' } },
    { serverLabel: ['a=1'] },
  ],
  [
    byId('1002', { firewalls: [] }),
    ['warning firewall-none firewalls', 'warning label-unsupported labels'],
    { release: '3.1.1', nodeLabels: { a: '1' } },
  ],

  [{ userData: '#cloud-config\r\ntimezone: a\r\nhostname: b' }, []],
  [{ userData: '## template: jinja\n#cloud-config\n{% if a %}' }, []],
  [
    { userData: 'timezone: a' },
    ['warning user-data-header userData'],
    {},
    { userData: '#cloud-config\ntimezone: a' },
  ],
  [{ userData: '#include\nhttps://example.com' }, ['error user-data-header userData'], POOL],
  [{ userData: '#cloud-config\na: [' }, ['warning user-data-yaml userData']],
  [{ userData: '#cloud-config\n- a' }, ['error user-data-yaml userData'], POOL],
  [{ userData: `#!${'a'.repeat(32766)}` }, []],
  [{ userData: `#!${'ü'.repeat(16384)}` }, ['error user-data-size userData']],
  [{ userData: `#cloud-config\na: ${'a'.repeat(20000)}` }, ['warning user-data-size userData'], POOL],
  [{ userData: '#cloud-config\npackage_upgrade: true' }, ['warning user-data-race userData']],
  [{ userData: '#!/bin/sh\napt-get -y install jq' }, ['warning user-data-race userData']],
  [{ userData: '#cloud-config\npackage_upgrade: false\npackages: []' }, []],
  [{ userData: '#cloud-config\npackages: [jq]' }, [], POOL],
  [
    { userData: '#!/bin/sh', userDataFile: '/a' },
    ['error user-data-conflict userDataFile'],
    {},
    { userDataFile: '' },
  ],
  [
    { userData: '#!/bin/sh', userDataFromFile: true },
    ['error user-data-path userDataFromFile'],
    {},
    { userDataFromFile: false },
  ],
  [
    { userDataFile: '/a' },
    ['warning user-data-path userDataFile'],
    {},
    { userDataFile: '', userDataFromFile: false, userData: '' },
  ],
  [
    { userData: '#cloud-config' },
    ['error user-data-alias userData'],
    { ...POOL, whyNoInlineUserData: 'The alias is missing.' },
  ],
  [
    { userDataFromFile: false },
    ['error pool-cannot-join userDataFromFile'],
    POOL,
    { userDataFromFile: true },
  ],
];
