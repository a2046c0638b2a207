import type { OtherName, Others } from './others';
import type { Release, ReleaseRange } from './releases';

export interface Field extends Partial<ReleaseRange> {
  /** In place of a range: the other drivers that add a field which upstream lacks. */
  only?: Others;
  /** Rancher's schema calls both `text` and `integer` a string. */
  type: 'text' | 'integer' | 'switch' | 'list';
  /** The default from each named release on, oldest first. Without one, text is empty. */
  defaults?: Partial<Record<Release, string>>;
  /** The driver's own flag, where Rancher turns the key back into another and so fails the node. */
  misnamedFlag?: string;
}

/** Every flag of every upstream release and of the other drivers, by its key in Rancher's schema. */
export const FIELDS = {
  apiToken: { type: 'text', since: '0.1.0' },
  serverLocation: { type: 'text', since: '0.1.0' },
  serverType: { type: 'text', since: '0.1.0', defaults: { '0.1.0': 'g2-local', '0.2.0': 'cx11' } },
  image: {
    type: 'text',
    since: '0.1.0',
    defaults: { '0.1.0': 'debian-9', '1.0.0': 'ubuntu-16.04', '2.0.0': 'ubuntu-18.04', '3.8.1': '' },
  },
  imageId: { type: 'integer', since: '1.2.0', defaults: { '1.2.0': '0', '5.0.0': '' } },
  imageArch: { type: 'text', since: '3.13.0' },
  networks: { type: 'list', since: '1.4.0' },
  usePrivateNetwork: { type: 'switch', since: '2.1.0' },
  firewalls: { type: 'list', since: '3.3.0' },
  additionalKey: { type: 'list', since: '3.1.0' },
  placementGroup: { type: 'text', since: '3.5.0' },
  autoSpread: { type: 'switch', since: '3.5.0' },
  userData: { type: 'text', since: '1.1.0' },
  serverLabel: { type: 'list', since: '3.2.0' },
  keyLabel: { type: 'list', since: '3.4.0' },
  disablePublic: { type: 'switch', since: '3.8.0' },
  disablePublicIpv4: { type: 'switch', since: '3.12.2' },
  disablePublicIpv6: { type: 'switch', since: '3.12.2' },
  primaryIpv4: { type: 'text', since: '3.9.0' },
  primaryIpv6: { type: 'text', since: '3.9.0' },
  volumes: { type: 'list', since: '1.4.0' },
  sshUser: { type: 'text', since: '3.7.0', defaults: { '3.7.0': 'root' } },
  sshPort: { type: 'integer', since: '3.7.0', defaults: { '3.7.0': '22' } },
  waitOnError: { type: 'integer', since: '3.12.1', defaults: { '3.12.1': '0' } },
  waitOnPolling: { type: 'integer', since: '4.1.0', defaults: { '4.1.0': '1' } },
  waitForRunningTimeout: { type: 'integer', since: '4.1.0', defaults: { '4.1.0': '0' } },
  existingKeyId: { type: 'integer', since: '0.1.0', defaults: { '0.1.0': '0' } },
  existingKeyPath: { type: 'text', since: '0.1.0' },
  userDataFromFile: { type: 'switch', since: '3.10.0' },
  userDataFile: { type: 'text', since: '3.12.0' },
  disablePublic4: { type: 'switch', since: '3.8.0', misnamedFlag: 'hetzner-disable-public-4' },
  disablePublic6: { type: 'switch', since: '3.8.0', misnamedFlag: 'hetzner-disable-public-6' },
  onError: {
    type: 'integer',
    since: '3.11.0',
    until: '3.12.0',
    defaults: { '3.11.0': '0' },
    misnamedFlag: 'wait-on-error',
  },
  additionalUserData: { type: 'text', only: ['bluquist', 'cosmoabdon'] },
  createFirewall: { type: 'switch', only: ['zsys'] },
  firewallName: { type: 'text', only: ['zsys'] },
  autoCreateFirewallRules: { type: 'switch', only: ['zsys'] },
  clusterId: { type: 'text', only: ['zsys'] },
  existingSshKey: { type: 'text', only: ['zsys'] },
} satisfies Record<string, Field>;

export type KnownKey = keyof typeof FIELDS;

/** A key that only an unknown driver or a script knows. It can only be read from data, never spelt out. */
export type ForeignKey = string & { readonly isForeign: true };

export type Key = KnownKey | ForeignKey;

/** Where releases with the same flags behave differently. */
export const QUIRKS = {
  refusesEmptyLocation: { since: '4.1.1', until: '4.1.1' },
  uploadsNoKey: { since: '4.1.1', until: '4.1.1' },
  ignoresPublicAddressSettings: { since: '3.9.0', until: '3.9.0' },
  opensEmptyPath: { since: '3.10.0', until: '3.11.0' },
  ignoresImageArchitecture: { since: '0.1.0', until: '3.12.2' },
  uploadsKeyFileForEachNode: { since: '0.1.0', until: '2.1.0' },
  readsIdsAsDecimal: { since: '5.0.0' },
  hangsWithoutNetwork: { since: '2.1.0', until: '5.0.1' },
} satisfies Record<string, ReleaseRange>;

interface OtherDriver {
  /** The upstream fields that it has. A fork of 5.0.2 has them all. */
  shares?: readonly KnownKey[];
  /** Those that differ from upstream's. */
  defaults?: Partial<Record<KnownKey, string>>;
}

export const OTHER_DRIVERS: Record<OtherName, OtherDriver> = {
  bluquist: {},
  cosmoabdon: { defaults: { serverType: 'cpx22' } },
  zsys: {
    shares: [
      'apiToken',
      'serverLocation',
      'serverType',
      'image',
      'networks',
      'usePrivateNetwork',
      'firewalls',
      'placementGroup',
      'userData',
      'disablePublicIpv4',
      'disablePublicIpv6',
    ],
    defaults: { serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' },
  },
};

/** Where the other drivers behave differently from upstream 5.0.2. */
export const OTHER_QUIRKS = {
  takesKeyIdAlone: ['bluquist', 'cosmoabdon@1.0.0'],
  uploadsOwnKeyBesideId: ['cosmoabdon@1.0.0'],
  hasLiveDefaults: ['cosmoabdon', 'zsys'],
  hasOwnSpreadLabel: ['cosmoabdon'],
  /** Where no resource has that id. */
  takesDigitsAsName: ['cosmoabdon', 'zsys'],
  takesIdAsImage: ['zsys@0.9.0'],
  needsClusterId: ['zsys@0.1.0'],
  fallsBackToPublicIpv4: ['zsys'],
} satisfies Record<string, Others>;

/** The only `image` names that a release lets stand beside an `imageId`, which then wins. */
export const IMAGES_TOLERATED_BESIDE_ID: readonly (ReleaseRange & { names: string[] })[] = [
  { since: '1.2.0', until: '1.4.0', names: ['ubuntu-16.04'] },
  { since: '2.0.0', until: '3.13.0', names: ['ubuntu-18.04'] },
  { since: '4.0.0', until: '5.0.1', names: ['ubuntu-20.04'] },
  { since: '5.0.2', names: ['debian-9', 'ubuntu-16.04', 'ubuntu-18.04', 'ubuntu-20.04'] },
];

export const IMAGES_TOLERATED_BY_COSMOABDON = ['debian-9', 'ubuntu-16.04', 'ubuntu-18.04', 'ubuntu-24.04'];

const BY_KEY = new Map<string, Field>(Object.entries(FIELDS));

/** Safe for a stored key such as "constructor". */
export function fieldOf(key: Key): Field | undefined {
  return BY_KEY.get(key);
}
