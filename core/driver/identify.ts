import { keysOf, setKeysOf, type Config } from './config';
import { fieldOf, OTHER_DRIVERS } from './fields';
import { isAmong, nameOf, OTHER_RELEASES, type OtherName, type OtherRelease } from './others';
import { describeReleases, isRelease, RELEASES } from './releases';
import {
  driverOfOthers,
  driverOfRelease,
  driverOfSchema,
  hasField,
  type Driver,
  type DriverSchema,
} from './schema';

const OTHER_NAMES = Object.keys(OTHER_DRIVERS) as OtherName[];

/** Where each is published on GitHub. */
export const REPOSITORIES: Record<OtherName | 'upstream', string> = {
  upstream: 'JonasProgrammer/docker-machine-driver-hetzner',
  bluquist: 'bluquist/docker-machine-driver-hetzner',
  cosmoabdon: 'CosmoAbdon/docker-machine-driver-hetzner',
  zsys: 'zsys-studio/rancher-hetzner-cluster-provider',
};

/** Bluquist carries on upstream's numbering, so its version needs no name. */
const CONTINUATION = '5.1.0';

/** All that `driverOfName` takes. */
export const DRIVER_NAMES: readonly string[] = [...RELEASES, CONTINUATION, ...OTHER_NAMES, ...OTHER_RELEASES];

function releasesOf(name: OtherName): OtherRelease[] {
  return OTHER_RELEASES.filter((release) => nameOf(release) === name);
}

/** Another driver's bare name means its newest release. */
export function driverOfName(text: string): Driver | undefined {
  if (isRelease(text)) return driverOfRelease(text);
  const name = text === CONTINUATION ? 'bluquist' : text.toLowerCase();
  const releases = OTHER_RELEASES.filter((release) => release === name || nameOf(release) === name);
  return releases.length ? driverOfOthers(releases.slice(-1)) : undefined;
}

/** A mirror hides the owner, but the archive's name may hold a version that only one driver has. */
export function driverOfUrl(url: string): Driver | undefined {
  const address = url.toLowerCase();
  const [, version = ''] = /docker-machine-driver-hetzner_v?([^_/]+)_linux/.exec(address) ?? [];
  const isFrom = (name: keyof typeof REPOSITORIES): boolean =>
    address.includes(`/${REPOSITORIES[name].toLowerCase()}/`);
  const owner = OTHER_NAMES.find(isFrom);
  const others = OTHER_RELEASES.filter((release) => release.endsWith(`@${version}`));
  if (owner) {
    const exact = others.filter((release) => nameOf(release) === owner);
    return driverOfOthers(exact.length ? exact : releasesOf(owner));
  }
  if (isRelease(version)) return isFrom('upstream') || !others.length ? driverOfRelease(version) : undefined;
  return others.length && !isFrom('upstream') ? driverOfOthers(others) : undefined;
}

/** The URL tells apart what a schema cannot. The schema has the last word, since Rancher may not have the new binary yet. */
export function installedDriver(schema: DriverSchema, url = ''): Driver {
  const byFields = driverOfSchema(schema);
  const byUrl = driverOfUrl(url);
  if (!byUrl) return byFields;
  if (!byUrl.others) {
    const isAgreed = !byFields.others && byUrl.releases.every((each) => byFields.releases.includes(each));
    return isAgreed ? { ...byFields, releases: byUrl.releases } : byFields;
  }
  const hasItsFields = keysOf(byUrl.schema).every((key) => key === 'apiToken' || hasField(schema, key));
  return hasItsFields ? { ...byUrl, schema: { ...schema, ...byUrl.schema } } : byFields;
}

/** The other drivers, at their newest, that define all of a config's keys that upstream lacks. Even an empty key counts. */
export function driversOfConfig(config: Config): Driver[] {
  const owners = keysOf(config).flatMap((key) => (fieldOf(key)?.only ? [fieldOf(key)?.only] : []));
  return OTHER_NAMES.map((name) => releasesOf(name).slice(-1))
    .filter(([release]) => release && owners.length && owners.every((only) => isAmong(release, only)))
    .map(driverOfOthers);
}

/**
 * The driver that a config is plainly written for, if that is no fork of upstream: it has several keys of that
 * driver alone, and none that it lacks. One such key can be a slip.
 */
export function rivalOf(config: Config): Driver | undefined {
  if (keysOf(config).filter((key) => fieldOf(key)?.only).length < 2) return undefined;
  return driversOfConfig(config).find(
    ({ releases, schema }) =>
      !releases.length && setKeysOf(config).every((key) => hasField(schema, key) || !fieldOf(key)),
  );
}

/** Such as "5.0.2" or "zsys@0.9.0", which `driverOfName` takes, or "bluquist or cosmoabdon" where it is not known. */
export function describeDriver({ releases, others }: Driver): string {
  if (!others) return describeReleases(releases) || 'unknown';
  return (others.length > 1 ? [...new Set(others.map(nameOf))] : others).join(' or ');
}
