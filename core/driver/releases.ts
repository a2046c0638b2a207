/** Every release of JonasProgrammer/docker-machine-driver-hetzner, oldest first. */
export const RELEASES = [
  '0.1.0',
  '0.2.0',
  '0.2.7',
  '1.0.0',
  '1.1.0',
  '1.2.0',
  '1.2.1',
  '1.2.2',
  '1.2.3',
  '1.3.0',
  '1.4.0',
  '2.0.0',
  '2.0.1',
  '2.1.0',
  '3.0.0',
  '3.1.0',
  '3.1.1',
  '3.2.0',
  '3.2.1',
  '3.2.2',
  '3.3.0',
  '3.3.1',
  '3.4.0',
  '3.5.0',
  '3.6.0',
  '3.7.0',
  '3.7.1',
  '3.8.0',
  '3.8.1',
  '3.9.0',
  '3.9.2',
  '3.10.0',
  '3.10.1',
  '3.11.0',
  '3.12.0',
  '3.12.1',
  '3.12.2',
  '3.13.0',
  '4.0.0',
  '4.1.0',
  '4.1.1',
  '4.1.2',
  '5.0.0',
  '5.0.1',
  '5.0.2',
] as const;

export type Release = (typeof RELEASES)[number];

export const RECOMMENDED_RELEASE: Release = '5.0.2';

/** Both ends are included. Without `until`, the range reaches the newest release. */
export interface ReleaseRange {
  since: Release;
  until?: Release;
}

const POSITIONS = new Map<string, number>(RELEASES.map((release, position) => [release, position]));

export function isRelease(text: string): text is Release {
  return POSITIONS.has(text);
}

/** No release at all comes after them all. */
export function positionOf(release?: Release): number {
  return POSITIONS.get(release ?? '') ?? Infinity;
}

export function isWithin(release: Release, { since, until }: Partial<ReleaseRange>): boolean {
  const position = positionOf(release);
  return positionOf(since) <= position && position <= positionOf(until);
}

/** "3.2.0" or "3.2.0 to 3.2.2", for releases that follow one another. */
export function describeReleases(releases: readonly Release[]): string {
  return releases.length > 1 ? `${releases[0]} to ${releases[releases.length - 1]}` : releases.join('');
}
