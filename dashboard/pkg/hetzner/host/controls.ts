import { watch, type WatchStopHandle } from 'vue';
import { isMapping } from '../../../../core/facts';
import {
  addSettings,
  CONTROLLER_SETTINGS,
  distributionOf,
  NO_SETTINGS,
  removeSettings,
  type ClusterSpec,
  type Settings,
} from '../../../../core/planning';

// What the extension puts into Rancher's own controls. From there it reaches the draft like any other edit.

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
