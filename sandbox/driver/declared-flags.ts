// What each release of JonasProgrammer/docker-machine-driver-hetzner declares to docker-machine.
// The product has a table of its own. Neither is derived from the other, and the real binaries judge both.

// prettier-ignore
export const RELEASES = [
  '0.1.0', '0.2.0', '0.2.7',
  '1.0.0', '1.1.0', '1.2.0', '1.2.1', '1.2.2', '1.2.3', '1.3.0', '1.4.0',
  '2.0.0', '2.0.1', '2.1.0',
  '3.0.0', '3.1.0', '3.1.1', '3.2.0', '3.2.1', '3.2.2', '3.3.0', '3.3.1', '3.4.0', '3.5.0', '3.6.0', '3.7.0',
  '3.7.1', '3.8.0', '3.8.1', '3.9.0', '3.9.2', '3.10.0', '3.10.1', '3.11.0', '3.12.0', '3.12.1', '3.12.2',
  '3.13.0',
  '4.0.0', '4.1.0', '4.1.1', '4.1.2',
  '5.0.0', '5.0.1', '5.0.2',
] as const;

type Release = (typeof RELEASES)[number];

export const LATEST_RELEASE: Release = '5.0.2';

export type Declaration =
  { kind: 'string'; default: string } | { kind: 'int'; default: number } | { kind: 'bool' | 'slice' };

const string = (value = ''): Declaration => ({ kind: 'string', default: value });
const int = (value = 0): Declaration => ({ kind: 'int', default: value });
const BOOL: Declaration = { kind: 'bool' };
const SLICE: Declaration = { kind: 'slice' };
const REMOVED = null;

/** The flags that each release added, declared anew or removed. */
const CHANGES: Partial<Record<Release, Record<string, Declaration | typeof REMOVED>>> = {
  '0.1.0': {
    'hetzner-api-token': string(),
    'hetzner-image': string('debian-9'),
    'hetzner-server-type': string('g2-local'),
    'hetzner-server-location': string(),
    'hetzner-existing-key-id': int(),
    'hetzner-existing-key-path': string(),
  },
  '0.2.0': { 'hetzner-server-type': string('cx11') },
  '1.0.0': { 'hetzner-image': string('ubuntu-16.04') },
  '1.1.0': { 'hetzner-user-data': string() },
  '1.2.0': { 'hetzner-image-id': int() },
  '1.4.0': { 'hetzner-volumes': SLICE, 'hetzner-networks': SLICE },
  '2.0.0': { 'hetzner-image': string('ubuntu-18.04') },
  '2.1.0': { 'hetzner-use-private-network': BOOL },
  '3.1.0': { 'hetzner-additional-key': SLICE },
  '3.2.0': { 'hetzner-server-label': SLICE },
  '3.3.0': { 'hetzner-firewalls': SLICE },
  '3.4.0': { 'hetzner-key-label': SLICE },
  '3.5.0': { 'hetzner-placement-group': string(), 'hetzner-auto-spread': BOOL },
  '3.7.0': { 'hetzner-ssh-user': string('root'), 'hetzner-ssh-port': int(22) },
  '3.8.0': {
    'hetzner-disable-public-4': BOOL,
    'hetzner-disable-public-6': BOOL,
    'hetzner-disable-public': BOOL,
  },
  '3.8.1': { 'hetzner-image': string() },
  '3.9.0': { 'hetzner-primary-ipv4': string(), 'hetzner-primary-ipv6': string() },
  '3.10.0': { 'hetzner-user-data-from-file': BOOL },
  '3.11.0': { 'wait-on-error': int() },
  '3.12.0': { 'hetzner-user-data-file': string() },
  '3.12.1': { 'wait-on-error': REMOVED, 'hetzner-wait-on-error': int() },
  '3.12.2': { 'hetzner-disable-public-ipv4': BOOL, 'hetzner-disable-public-ipv6': BOOL },
  '3.13.0': { 'hetzner-image-arch': string() },
  '4.1.0': { 'hetzner-wait-on-polling': int(1), 'hetzner-wait-for-running-timeout': int() },
  '5.0.0': { 'hetzner-image-id': string(), 'hetzner-existing-key-id': string('0') },
};

const ZSYS = {
  'hetzner-api-token': string(),
  'hetzner-server-type': string('cx23'),
  'hetzner-server-location': string('fsn1'),
  'hetzner-image': string('ubuntu-24.04'),
  'hetzner-use-private-network': BOOL,
  'hetzner-networks': SLICE,
  'hetzner-firewalls': SLICE,
  'hetzner-create-firewall': BOOL,
  'hetzner-firewall-name': string(),
  'hetzner-auto-create-firewall-rules': BOOL,
  'hetzner-cluster-id': string(),
  'hetzner-disable-public-ipv4': BOOL,
  'hetzner-disable-public-ipv6': BOOL,
  'hetzner-user-data': string(),
  'hetzner-placement-group': string(),
  'hetzner-existing-ssh-key': string(),
};

/** What the other drivers named `hetzner` declare. Each has the same flags in all its releases. */
function otherDriverFlags(name: string): Map<string, Declaration> | undefined {
  if (name === 'zsys') return new Map(Object.entries(ZSYS));
  if (name !== 'bluquist' && name !== 'cosmoabdon') return undefined;
  const flags = declaredFlags('5.0.2').set('hetzner-additional-user-data', string());
  return name === 'cosmoabdon' ? flags.set('hetzner-server-type', string('cpx22')) : flags;
}

/** By flag name, without the leading dashes, for an upstream release or another driver, such as `zsys` or `zsys@0.8.0`. */
export function declaredFlags(release: string): Map<string, Declaration> {
  const others = otherDriverFlags(release.replace(/@.*/, ''));
  if (others) return others;
  const flags = new Map<string, Declaration>();

  for (const passed of RELEASES) {
    for (const [name, declaration] of Object.entries(CHANGES[passed] ?? {})) {
      if (declaration === REMOVED) flags.delete(name);
      else flags.set(name, declaration);
    }
    if (passed === release) return flags;
  }
  throw new Error(`The fake Rancher cannot install driver ${release}: there is no such release.`);
}
