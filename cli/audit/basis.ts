import {
  driverOfRelease,
  driverOfUrl,
  RECOMMENDED_RELEASE,
  rivalOf,
  textOf,
  type Catalogue,
  type Driver,
} from '../../core/facts';
import { findNodeDriver, type NodeDriver, type World } from '../../core/planning';
import type { Fleet } from '../input/fleet';
import type { Stored } from '../input/stored';
import { worldOf } from './audit';
import type { LiveCatalogue, Wants } from './catalogue';

export interface JudgingOptions {
  driver?: Driver;
  rancherVersion?: string;
  /** Problem codes, and the reasons for which something is not checked. */
  ignore?: readonly string[];
}

export function driverOf(nodeDriver?: NodeDriver): Driver | undefined {
  return driverOfUrl(nodeDriver?.spec.url ?? '');
}

/** The lists that judging these fleets takes. */
export function wantsFor(...fleets: Fleet[]): Wants {
  const isGrouped = ({ engine, config }: Stored): boolean =>
    engine === 'rke2' && Boolean(textOf(config, 'placementGroup') || config.autoSpread);
  return {
    extraLists: ['pricing', 'loadBalancers'],
    members: ({ placementGroups = [] }: Catalogue) =>
      placementGroups.some(({ serverIds }) => serverIds.length) &&
      fleets.some(({ clusters, stored }) => clusters.length && stored.some(isGrouped)),
  };
}

/** What a fleet is judged against, and what the user does not want to hear of. */
export class Basis {
  readonly world: World;
  /** By `--driver`, or by the URL of a NodeDriver. */
  readonly isDriverKnown: boolean;
  readonly ignored: readonly string[];

  constructor(
    nodeDrivers: readonly NodeDriver[],
    readonly live: LiveCatalogue,
    { driver, rancherVersion, ignore = [] }: JudgingOptions = {},
  ) {
    const nodeDriver = findNodeDriver(nodeDrivers) ?? nodeDrivers[0];
    const known = driver ?? driverOf(nodeDriver);
    this.isDriverKnown = known !== undefined;
    this.world = worldOf(known ?? driverOfRelease(RECOMMENDED_RELEASE), live.catalogue, {
      nodeDriver,
      rancherVersion,
    });
    this.ignored = ignore;
  }

  /** Where nothing names the driver, it is upstream's unless the configs are plainly written for another. */
  worldFor(configs: readonly Stored[]): World {
    if (this.isDriverKnown) return this.world;
    const [driver, ...others] = configs.map(({ config }) => rivalOf(config));
    return driver && others.every(Boolean) ? { ...this.world, driver } : this.world;
  }

  heeded<Found extends { code: string }>(findings: readonly Found[]): Found[] {
    return findings.filter(({ code }) => !this.ignored.includes(code));
  }
}
