import type { KnownKey } from './fields';

/** The releases of the other drivers that register as `hetzner`, each driver's oldest first. */
export const OTHER_RELEASES = [
  'bluquist@5.1.0',
  'cosmoabdon@0.0.1',
  'cosmoabdon@1.0.0',
  'zsys@0.1.0',
  'zsys@0.2.0',
  'zsys@0.3.0',
  'zsys@0.4.0',
  'zsys@0.5.0',
  'zsys@0.6.0',
  'zsys@0.7.0',
  'zsys@0.8.0',
  'zsys@0.9.0',
] as const;

export type OtherRelease = (typeof OTHER_RELEASES)[number];

export type OtherName = OtherRelease extends `${infer Name}@${string}` ? Name : never;

/** One release, or all of a driver's. */
export type Others = readonly (OtherName | OtherRelease)[];

interface OtherDriver {
  /** The upstream fields that it has. A fork of 5.0.2 has them all. */
  shares?: readonly KnownKey[];
  /** Those that differ from upstream's. */
  defaults?: Partial<Record<KnownKey, string>>;
}

/** Their own fields and their quirks are in the tables of fields.ts. */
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

export function nameOf(release: OtherRelease): OtherName {
  return release.split('@')[0] as OtherName;
}

export function isAmong(release: OtherRelease, others: Others = []): boolean {
  return others.some((other) => release.startsWith(other));
}
