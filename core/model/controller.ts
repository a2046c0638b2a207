import { object, objects, text, valueAt, type Json } from '../common/json';
import { byText } from '../common/memo';
import { distributionOf, minorOf } from './distribution';
import { manifestOf, objectsIn, valuesOfChart } from './manifest';
import { deliveredPathsOf } from './node-address';
import { isSettingOn, settingValues, type ClusterSpec } from './spec';

export const CONTROLLER_NAME = 'hcloud-cloud-controller-manager';

/** Hetzner's cloud controller, as far as the cluster's own manifest tells. What it does not tell is left out. */
export interface Controller {
  version?: string;
  /** Set where a HelmChart installs it. */
  chart?: { isBootstrap: boolean };
  /** The chart's values, if all of them are at hand. */
  values?: Json;
}

const controllerIn = byText((manifest): Controller | undefined => {
  const all = objectsIn(manifest);
  const chart = all.find(
    ({ kind, spec }) => kind === 'HelmChart' && text(object(spec).chart).includes(CONTROLLER_NAME),
  );
  if (!chart) {
    const [, version] = new RegExp(`^[^#\\n]*${CONTROLLER_NAME}:v?(\\d[\\d.]*)`, 'm').exec(manifest) ?? [];
    return /^[^#\n]*cloud-controller/m.test(manifest) ? { version } : undefined;
  }
  const spec = object(chart.spec);
  const values = valuesOfChart(manifest, chart);
  const version = (text(valueAt(values, 'image.tag')) || text(spec.version)).replace(/^v/, '') || undefined;
  return { version, chart: { isBootstrap: spec.bootstrap === true }, values };
});

export function readController(spec: ClusterSpec): Controller | undefined {
  const isDelivered = deliveredPathsOf(spec).some(
    (path) => /cloud-controller|ccm/.test(path) && !/secret/.test(path),
  );
  return controllerIn(manifestOf(spec)) ?? (isDelivered ? {} : undefined);
}

/** The kubelet then taints its node until a controller has initialised it. */
export function hasExternalProvider(spec: ClusterSpec): boolean {
  return (
    settingValues(spec, 'cloud-provider-name').includes('external') ||
    settingValues(spec, 'kubelet-arg').some((argument) => /^(--)?cloud-provider=external$/.test(argument))
  );
}

/** Before 1.36, RKE2 switched its own controller off for any named provider. */
export function runsBuiltInController(spec: ClusterSpec): boolean {
  if (isSettingOn(spec, 'disable-cloud-controller')) return false;
  const isImplied = distributionOf(spec) === 'rke2' && (minorOf(spec) ?? 0) < 36;
  return !(isImplied && settingValues(spec, 'cloud-provider-name').length > 0);
}

/** The keys of the controller's Secret, if the manifest holds it. */
export function secretKeysIn(spec: ClusterSpec, name: string): string[] | undefined {
  const secret = objectsIn(manifestOf(spec)).find(
    (each) => each.kind === 'Secret' && valueAt(each, 'metadata.name') === name,
  );
  return secret && Object.keys({ ...object(secret.data), ...object(secret.stringData) });
}

/** From the values of the cloud controller's chart. */
export function usesNetwork(values: Json): boolean {
  return valueAt(values, 'networking.enabled') === true || Boolean(valueAt(values, 'env.HCLOUD_NETWORK'));
}

/** Whether it tells the network which node has which pods. */
export function managesRoutes(values: Json): boolean {
  return (
    usesNetwork(values) && String(valueAt(values, 'env.HCLOUD_NETWORK_ROUTES_ENABLED.value')) !== 'false'
  );
}

/** The folder from which the control plane applies manifests. It lies below the data directory. */
export function manifestFolderOf(spec: ClusterSpec): string {
  const own = spec.rkeConfig?.dataDirectories?.k8sDistro?.replace(/\/+$/, '');
  return `${own || `/var/lib/rancher/${distributionOf(spec)}`}/server/manifests/`;
}

/** Where on the nodes Rancher writes what Secrets hold. */
export function secretPathsOf(spec: ClusterSpec): string[] {
  return objects(spec.rkeConfig?.machineSelectorFiles)
    .flatMap(({ fileSources }) => objects(fileSources))
    .flatMap(({ secret }) => objects(object(secret).items))
    .map(({ path }) => text(path));
}
