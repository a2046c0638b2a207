import { array } from '../common/json';
import { manifestOf } from '../model/manifest';
import { distributionOf, minorOf } from '../model/distribution';
import { defaultIngressOf, INGRESS_KEY } from '../model/ingress';
import { settingValues, type ClusterSpec } from '../model/spec';
import { addressFilesEntryOf } from './address-files';
import type { AddressSource } from './address-script';
import { chartValuesOf } from './chart-values';
import { pinsFor } from './charts';
import { chartsOf, secretFileOf } from './controller';
import { drainingOf } from './draining';
import { privateNetworkOf, type Recipe } from './recipe';
import { addSettings, CONTROLLER_SETTINGS, removeSettings } from './settings';

// From a recipe to a new cluster. `choicesOf` and `splitUserData` lead back.

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

function manifestWith(charts: string, own: string): string {
  const before = own.trim() ? `${own}${own.endsWith('\n') ? '' : '\n'}---\n` : '';
  return charts ? before + charts : own;
}

/** The chart values, manifest and files of a cluster with the recipe's. A key that gets nothing is left out. */
export function additionsOf(spec: ClusterSpec, recipe: Recipe): RkeConfig {
  const pins = recipe.controller && pinsFor(minorOf(spec));
  const files = [
    ...(pins ? [secretFileOf(spec, recipe)] : []),
    ...(recipe.addressFiles ? [addressFilesEntryOf(spec, recipe.addressFiles)] : []),
  ];
  return {
    chartValues: chartValuesOf(spec, recipe),
    ...(pins && { additionalManifest: manifestWith(chartsOf(spec, recipe, pins), manifestOf(spec)) }),
    ...(files.length && { machineSelectorFiles: [...array(spec.rkeConfig?.machineSelectorFiles), ...files] }),
  };
}

/** RKE2's default changes with its version, and the Dashboard fills an unset key with ingress-nginx. K3s has no such key. */
function nameIngress(spec: ClusterSpec): void {
  const setting = { [INGRESS_KEY]: defaultIngressOf(spec) };
  const isSet = settingValues(spec, INGRESS_KEY).length > 0;
  if (distributionOf(spec) === 'rke2' && !isSet) addSettings(spec, setting);
  if (distributionOf(spec) === 'k3s' && isSet) removeSettings(spec, setting);
}

export function specOf(base: ClusterSpec, recipe: Recipe): ClusterSpec {
  const spec: ClusterSpec = JSON.parse(JSON.stringify(base));
  nameIngress(spec);
  if (recipe.controller) addSettings(spec, CONTROLLER_SETTINGS[distributionOf(spec)]);
  const { rkeConfig = {} } = spec;
  return { ...spec, rkeConfig: { ...rkeConfig, ...drainingOf(rkeConfig), ...additionsOf(spec, recipe) } };
}

/** Set where the pools get the address script in their cloud-init. */
export function addressSourceOf(spec: ClusterSpec, recipe: Recipe): AddressSource | undefined {
  const network = privateNetworkOf(recipe);
  return network && !recipe.addressFiles
    ? { distribution: distributionOf(spec), range: network.range }
    : undefined;
}

/** The server label whose value is the cluster's name. */
export const CLUSTER_LABEL = 'cluster';

/** Undefined while the name is no label's value. */
export function clusterLabelOf(name = ''): string | undefined {
  return /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(name) ? `${CLUSTER_LABEL}=${name}` : undefined;
}
