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

export function nameOf(release: OtherRelease): OtherName {
  return release.split('@')[0] as OtherName;
}

export function isAmong(release: OtherRelease, others: Others = []): boolean {
  return others.some((other) => release.startsWith(other));
}
