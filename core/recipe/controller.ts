import { dump } from 'js-yaml';
import { byText } from '../common/memo';
import { CONTROLLER_NAME, manifestFolderOf } from '../model/controller';
import { hasChart } from '../model/manifest';
import { clusterRangesOf } from '../model/distribution';
import type { ClusterSpec } from '../model/spec';
import { ETCD_TAINT } from '../model/taints';
import { CHART_REPOSITORY, VOLUMES_CHART, type ChartPins } from './charts';
import { metadataFor, type OwnObject } from './names';
import { privateNetworkOf, type Recipe } from './recipe';

const SECRET_KEY = 'manifest';

/** Clusters in one location get the same charts, and a form writes them again at each keystroke. */
const yamlOfJson = byText((json) => dump(JSON.parse(json), { lineWidth: -1, noRefs: true }));

function yamlOf(value: object): string {
  return yamlOfJson(JSON.stringify(value));
}

function helmChart(name: string, version: string, more: object = {}): string {
  return yamlOf({
    apiVersion: 'helm.cattle.io/v1',
    kind: 'HelmChart',
    metadata: { name, namespace: 'kube-system' },
    spec: { repo: CHART_REPOSITORY, chart: name, version, targetNamespace: 'kube-system', ...more },
  });
}

function controllerValuesOf(spec: ClusterSpec, recipe: Recipe): object {
  const [clusterCIDR] = clusterRangesOf(spec, 'cluster-cidr');
  const isPrivate = privateNetworkOf(recipe) !== undefined;
  return {
    // Workers wait for it, so it has to run on a node with etcd, and before the CNI does.
    additionalTolerations: [ETCD_TAINT, 'node.kubernetes.io/not-ready'].map((key) => ({
      key,
      operator: 'Exists',
    })),
    ...(isPrivate && { networking: { enabled: true, clusterCIDR } }),
    env: {
      HCLOUD_LOAD_BALANCERS_LOCATION: { value: recipe.location },
      ...(isPrivate && {
        HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: { value: 'true' },
        HCLOUD_NETWORK_ROUTES_ENABLED: { value: 'false' },
      }),
    },
  };
}

/** The charts of the cloud controller and of the driver for volumes, unless the cluster's manifest has its own. */
export function chartsOf(spec: ClusterSpec, recipe: Recipe, pins: ChartPins): string {
  const valuesContent = yamlOf(controllerValuesOf(spec, recipe));
  const charts: Parameters<typeof helmChart>[] = [
    [CONTROLLER_NAME, pins.controller, { bootstrap: true, valuesContent }],
    [VOLUMES_CHART, pins.volumes],
  ];
  return charts
    .filter(([name]) => !hasChart(spec, name))
    .map((chart) => helmChart(...chart))
    .join('---\n');
}

/** Has Rancher write the Secret's text to where the control plane applies manifests. */
export function secretFileOf(spec: ClusterSpec, { secretName }: Recipe): object {
  const path = `${manifestFolderOf(spec)}hcloud-secret.yaml`;
  return {
    machineLabelSelector: { matchLabels: { 'rke.cattle.io/control-plane-role': 'true' } },
    // With `dynamic`, a new token restarts no node.
    fileSources: [
      {
        secret: { name: secretName, items: [{ key: SECRET_KEY, path, permissions: '0600', dynamic: true }] },
      },
    ],
  };
}

/** The only place that holds the controller's token. A standard user may create it, but never change it. */
export function tokenSecretOf(
  recipe: Recipe,
  cluster: { name: string; namespace: string },
  token: string,
): OwnObject {
  const network = privateNetworkOf(recipe)?.id;
  const inner = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'hcloud', namespace: 'kube-system' },
    stringData: { token, ...(network && { network }) },
  };
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: metadataFor(recipe.secretName, cluster),
    stringData: { [SECRET_KEY]: yamlOf(inner) },
  };
}
