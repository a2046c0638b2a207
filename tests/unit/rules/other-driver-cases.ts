import { sshKey } from '../../../sandbox/hetzner';

const pool = (release) => ({ engine: 'rke2', release });
const [UPSTREAM, BLUQUIST, COSMO, ZSYS] = ['5.0.2', 'bluquist', 'cosmoabdon', 'zsys'].map(pool);
const CREATED = { firewalls: [], createFirewall: true, autoCreateFirewallRules: true, clusterId: 'shop' };
const NO_KEY = { existingKeyId: '0', existingKeyPath: '' };
const extra = (additionalUserData, rest = {}) => ({ additionalUserData, ...rest });
const moved = (userData) => ({ userData, additionalUserData: '' });

/** In the shape of `CASES`. */
export const OTHER_DRIVER_CASES = [
  [{ existingKeyId: '6001' }, [], BLUQUIST],
  [{ existingKeyId: '6001' }, [], COSMO],
  [{ existingKeyId: '6001' }, ['error key-path existingKeyId'], pool('cosmoabdon@0.0.1'), NO_KEY],
  [{ existingKeyId: '6001' }, ['error key-path existingKeyId'], { release: 'bluquist' }, NO_KEY],
  [{ existingKeyId: '6001' }, [], { release: 'cosmoabdon' }],

  [{ serverType: '', image: '' }, ['error type-missing serverType', 'error image-missing image'], BLUQUIST],
  [{ serverType: '', image: '' }, [], COSMO],
  [{ serverType: '', image: '', serverLocation: '' }, [], ZSYS],
  [{ image: 'ubuntu-24.04', imageId: '900001' }, ['error image-conflict image'], BLUQUIST, { image: '' }],
  [{ image: 'ubuntu-24.04', imageId: '900001' }, ['warning image-leftover image'], COSMO, { image: '' }],
  [{ image: 'ubuntu-20.04', imageId: '900001' }, ['error image-conflict image'], COSMO, { image: '' }],

  [extra('packages: [jq]'), [], { ...BLUQUIST, installation: { rancherVersion: 'v2.11.0' } }],
  [extra('a: 1\\nb: 2'), [], BLUQUIST],
  [extra('a: 1\\nb: 2'), ['error user-data-yaml additionalUserData'], COSMO],
  [extra('#!/bin/sh\necho hello'), ['error user-data-yaml additionalUserData'], COSMO],
  [extra('#!/bin/sh\necho hello'), [], { release: 'cosmoabdon' }],
  [extra('#cloud-config\n'), ['error user-data-yaml additionalUserData'], BLUQUIST, extra('')],
  [extra('#cloud-config\n'), [], COSMO],
  [extra('a: 1'), ['warning user-data-dropped additionalUserData'], { release: 'bluquist' }],
  [extra('a: 1'), ['warning user-data-dropped additionalUserData'], pool('cosmoabdon@0.0.1')],
  [extra(`a: ${'a'.repeat(20000)}`), ['warning user-data-size additionalUserData'], COSMO],
  [
    extra(`a: ${'a'.repeat(20000)}`, { userData: `#cloud-config\nb: ${'b'.repeat(15000)}` }),
    ['error user-data-size additionalUserData'],
    COSMO,
  ],

  [extra('a: 1'), ['error flag-unknown additionalUserData'], UPSTREAM, moved('#cloud-config\na: 1')],
  [
    extra('#cloud-config\\na: 1'),
    ['error flag-unknown additionalUserData'],
    UPSTREAM,
    moved('#cloud-config\na: 1'),
  ],
  [extra('a: 1', { userData: '#!/bin/sh' }), ['error flag-unknown additionalUserData'], UPSTREAM],
  [{ ...CREATED, userDataFromFile: undefined }, ['error driver-other cluster'], UPSTREAM],
  [
    { createFirewall: false, clusterId: '', userDataFromFile: undefined },
    ['error driver-other cluster'],
    UPSTREAM,
  ],
  [{ clusterId: 'shop' }, ['error flag-unknown clusterId'], UPSTREAM],
  [{ createFirewall: false }, [], UPSTREAM],

  [CREATED, [], ZSYS],
  [{ ...CREATED, createFirewall: false }, ['warning firewall-none firewalls'], ZSYS],
  [{ ...CREATED, firewalls: ['base'] }, ['error firewall-conflict createFirewall'], ZSYS],
  [
    { ...CREATED, disablePublicIpv4: true },
    ['error address-ipv6-only disablePublicIpv4', 'error firewall-needs-ipv4 autoCreateFirewallRules'],
    ZSYS,
  ],
  [{ clusterId: 'my shop' }, ['error cluster-id clusterId'], ZSYS],
  [{ usePrivateNetwork: true }, ['warning private-network-missing networks'], ZSYS],
  [{ usePrivateNetwork: true, disablePublicIpv4: true }, ['error private-network-missing networks'], ZSYS],
  [{ existingSshKey: 'ops' }, [], ZSYS],
  [{ existingSshKey: 'lost' }, ['error key-gone existingSshKey'], ZSYS, { existingSshKey: '' }],
  [{ existingSshKey: sshKey(6001, 'ops').public_key }, ['error key-malformed existingSshKey'], ZSYS],
  [{ placementGroup: 'fresh' }, ['error placement-gone placementGroup'], ZSYS, { placementGroup: '' }],
  [{ image: '900001' }, [], ZSYS],
  [{ image: '424242' }, ['error image-gone image'], ZSYS],
  [
    { image: '1002', serverType: 'cax11' },
    ['error image-architecture image'],
    ZSYS,
    { image: 'ubuntu-24.04' },
  ],
  [{ image: '900001' }, ['error image-id-as-name image'], pool('zsys@0.8.0')],
  [{}, [], { ...ZSYS, nodeLabels: { role: 'worker' } }],
];
