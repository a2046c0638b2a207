import { isRancherLabel } from '../../core/facts';
import {
  actionOf,
  brought,
  configChangesOf,
  error,
  pathsBetween,
  type Action,
  type Finding,
  type KeyChange,
} from '../../core/planning';
import { judgeConfig, judgeNodeDriver } from '../audit/audit';
import { configsOf } from '../audit/cluster';
import { gapsOfConfig, type Gap } from '../audit/gaps';
import type { StoredNodeDriver } from '../input/node-driver';
import type { Origin } from '../input/origin';
import type { Stored } from '../input/stored';
import type { Side } from './side';

/** The change of a node template, of a machine config that no cluster in the input names, or of a node driver. */
export interface ObjectDiff {
  origin: Origin;
  name: string;
  id: string;
  /** Absent where it only has new findings. */
  action?: Action;
  /** The config that holds the keys. */
  stored?: Stored;
  keys: KeyChange[];
  /** Its other settings that change. */
  inPlace: string[];
  findings: Finding[];
  gaps: Gap[];
}

function isWorthSaying({ action, findings }: ObjectDiff): boolean {
  return action !== undefined || findings.length > 0;
}

function settingsOf({ name, labels, taints, credentialId, registries }: Stored): object {
  const own = Object.entries(labels).filter(([key]) => !isRancherLabel(key));
  return { name, labels: Object.fromEntries(own), taints, cloudCredential: credentialId, registries };
}

function configDiffOf(
  before: Stored | undefined,
  after: Stored | undefined,
  old: Side,
  { basis }: Side,
): ObjectDiff {
  const stored = (after ?? before) as Stored;
  const world = basis.worldFor([stored]);
  // Rancher's API never returns a write-only token.
  const isHidden = before?.hasWriteOnlyToken || after?.hasWriteOnlyToken;
  const all = before && after ? configChangesOf(before.config, after.config, world.driver.schema) : [];
  const keys = all.filter(({ key }) => key !== 'apiToken' || !isHidden);
  const inPlace = before && after ? pathsBetween(settingsOf(before), settingsOf(after)) : [];
  const { findings = [], unchecked = [] } = after ? judgeConfig(after, world) : {};
  const earlier = before && findings.length ? judgeConfig(before, old.basis.worldFor([before])).findings : [];
  return {
    origin: stored.origin,
    name: stored.name,
    id: stored.id,
    action: actionOf(before, after, keys.length + inPlace.length > 0),
    stored,
    keys,
    inPlace,
    findings: basis.heeded(brought(earlier, findings)),
    gaps: gapsOfConfig(stored, unchecked, false, basis),
  };
}

function configsById({ fleet, idOf }: Side): Map<string, Stored> {
  const keyOf = ({ reference, id, name, origin }: Stored): string =>
    reference?.name ? idOf(reference) : `${origin.kind} ${origin.address || id || name}`;
  return new Map(fleet.stored.map((stored) => [keyOf(stored), stored]));
}

/** A config that a cluster names is told in its pool. */
export function configDiffsOf(old: Side, next: Side): ObjectDiff[] {
  const [before, after] = [configsById(old), configsById(next)];
  const pooled = new Set([...old.clusters, ...next.clusters].flatMap(configsOf));
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((id) => {
    if (pooled.has((after.get(id) ?? before.get(id)) as Stored)) return [];
    return [configDiffOf(before.get(id), after.get(id), old, next)].filter(isWorthSaying);
  });
}

const DRIVER_DELETED = error(
  'driver-deleted',
  'cluster',
  'The node driver is deleted, and Rancher then deletes every Hetzner machine config.',
  'Put it back.',
);

function driverSettingsOf(
  { metadata: { annotations = {} }, spec }: StoredNodeDriver,
  other: StoredNodeDriver,
): object {
  // Rancher adds annotations of its own, and those that matter have their findings.
  const shared = Object.entries(annotations).filter(
    ([key]) => other.metadata.annotations?.[key] !== undefined,
  );
  const { url, checksum, uiUrl, active, addCloudCredential, whitelistDomains } = spec as Record<
    string,
    unknown
  >;
  return {
    annotations: Object.fromEntries(shared),
    spec: { url, checksum, uiUrl, active, addCloudCredential, whitelistDomains },
  };
}

export function driverDiffsOf(old: Side, { fleet, basis }: Side): ObjectDiff[] {
  const [before, after] = [old.fleet, fleet].map(
    ({ nodeDrivers }) => new Map(nodeDrivers.map((each) => [each.metadata.name, each])),
  );
  const names = new Set([...(after?.keys() ?? []), ...(before?.keys() ?? [])]);
  return [...names].flatMap((name) => {
    const [from, to] = [before?.get(name), after?.get(name)];
    const { origin } = (to ?? from) as StoredNodeDriver;
    // NEW need not hold a driver that kubectl has printed, nor any when only some objects are compared.
    if (!to && (origin.resourceVersion || fleet.whole)) return [];
    const inPlace = from && to ? pathsBetween(driverSettingsOf(from, to), driverSettingsOf(to, from)) : [];
    const findings = basis.heeded(
      to ? brought(from ? judgeNodeDriver(from) : [], judgeNodeDriver(to)) : [DRIVER_DELETED],
    );
    const action = actionOf(from, to, inPlace.length > 0);
    return [{ origin, name, id: name, action, keys: [], inPlace, findings, gaps: [] }].filter(isWorthSaying);
  });
}
