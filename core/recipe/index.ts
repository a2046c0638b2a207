import { array } from '../common/json';
import { manifestOf } from '../model/controller';
import { distributionOf, minorOf } from '../model/distribution';
import type { ClusterSpec } from '../model/spec';
import type { AddressSource } from './address-script';
import { chartValuesOf } from './chart-values';
import { pinsFor } from './charts';
import { chartsOf, secretFileOf } from './controller';
import { privateNetworkOf, type Recipe } from './recipe';
import { addSettings, CONTROLLER_SETTINGS } from './settings';

// From a recipe to a new cluster. `choicesOf` and `splitUserData` lead back.

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

/** The keys of `rkeConfig` that get more than the cluster has. The controller's settings are not among them. */
export function additionsOf(spec: ClusterSpec, recipe: Recipe): RkeConfig {
  const chartValues = chartValuesOf(spec, recipe);
  const pins = recipe.controller && pinsFor(minorOf(spec));
  if (!pins) return { chartValues };

  const own = manifestOf(spec);
  const charts = chartsOf(spec, recipe, pins);
  const before = own.trim() ? `${own}${own.endsWith('\n') ? '' : '\n'}---\n` : '';
  return {
    chartValues,
    additionalManifest: charts ? before + charts : own,
    machineSelectorFiles: [...array(spec.rkeConfig?.machineSelectorFiles), secretFileOf(spec, recipe)],
  };
}

export function specOf(base: ClusterSpec, recipe: Recipe): ClusterSpec {
  const spec: ClusterSpec = JSON.parse(JSON.stringify(base));
  if (recipe.controller) addSettings(spec, CONTROLLER_SETTINGS[distributionOf(spec)]);
  return { ...spec, rkeConfig: { ...spec.rkeConfig, ...additionsOf(spec, recipe) } };
}

export function addressSourceOf(
  spec: ClusterSpec,
  recipe: Pick<Recipe, 'privateAddresses' | 'network'>,
): AddressSource | undefined {
  const network = privateNetworkOf(recipe);
  return network && { distribution: distributionOf(spec), range: network.range };
}

/** The server label whose value is the cluster's name. */
export const CLUSTER_LABEL = 'cluster';

/** Undefined while the name is no label's value. */
export function clusterLabelOf(name = ''): string | undefined {
  return /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(name) ? `${CLUSTER_LABEL}=${name}` : undefined;
}
