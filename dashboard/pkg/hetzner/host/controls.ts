import { watch, type WatchStopHandle } from 'vue';
import { isMapping } from '../../../../core/facts';
import {
  addSettings,
  CONTROLLER_SETTINGS,
  distributionOf,
  DRAIN_KEYS,
  impliesTraefik,
  INGRESS_KEY,
  NO_SETTINGS,
  removeSettings,
  type ClusterSpec,
  type Settings,
} from '../../../../core/planning';
import type { Editor } from './adapter/editor';
import type { PoolEntry } from './adapter/pool-entries';

// What the extension puts into Rancher's own controls. From there it reaches the draft like any other edit.

/** The fewest with which etcd survives the loss of one. */
const FIRST_POOL_SIZE = 3;

/** A new cluster starts fit for production. The Dashboard's own start is one node, upgraded undrained. */
export function startNewCluster(spec: ClusterSpec, [first]: PoolEntry[], editor: Editor): void {
  if (first) first.pool.quantity = FIRST_POOL_SIZE;
  for (const key of DRAIN_KEYS)
    mergeInto(spec, { rkeConfig: { upgradeStrategy: { [key]: { enabled: true } } } });
  editor.showDraining();
}

/** The Dashboard fills an unset ingress controller with ingress-nginx, which would take Traefik's load balancer away. */
export function keepTraefik(spec: ClusterSpec, stored: ClusterSpec): void {
  if (impliesTraefik(stored)) addSettings(spec, { [INGRESS_KEY]: 'traefik' });
}

/** The plan adds the cloud controller's settings by itself. This keeps Rancher's controls from showing others. */
export function showSettings(spec: ClusterSpec, hasController: () => boolean): WatchStopHandle {
  const shown = (): string =>
    JSON.stringify([spec.rkeConfig?.machineGlobalConfig, spec.rkeConfig?.machineSelectorConfig]);
  return watch(
    [(): Settings => (hasController() ? CONTROLLER_SETTINGS[distributionOf(spec)] : NO_SETTINGS), shown],
    ([settings], [before]) => {
      if (settings !== before) removeSettings(spec, before);
      addSettings(spec, settings);
    },
    // The Dashboard first resets some of them for another distribution.
    { flush: 'post' },
  );
}

/** Applies a repair's JSON merge patch in place. */
export function mergeInto(target: object, patch: object): void {
  const record = target as Record<string, unknown>;
  for (const [key, value] of Object.entries(patch)) {
    if (isMapping(value)) mergeInto((record[key] ??= {}) as object, value);
    else record[key] = value;
  }
}
