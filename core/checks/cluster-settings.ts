import { settingValues, type ClusterSpec } from '../cluster/spec';
import { addressingOf } from '../driver/addressing';
import { networksOf } from '../hetzner/lookup';
import { rangesOverlap } from '../hetzner/ranges';
import { error, warning, type Findings } from './finding';
import type { ClusterSubject, PoolSubject } from './subject';

/** RKE2 and K3s have the same defaults. */
const CLUSTER_RANGES = [
  { name: 'pod', key: 'cluster-cidr', label: 'Cluster CIDR', fallback: '10.42.0.0/16' },
  { name: 'service', key: 'service-cidr', label: 'Service CIDR', fallback: '10.43.0.0/16' },
];

export function* checkRanges({ config, catalogue }: PoolSubject, { spec }: ClusterSubject): Findings {
  const inUse = CLUSTER_RANGES.flatMap(({ key, fallback, ...kind }) =>
    (settingValues(spec, key).join() || fallback)
      .split(',')
      .map((range) => ({ ...kind, range: range.trim() })),
  );
  for (const network of networksOf(config, catalogue)) {
    const overlapping = inUse.filter(({ range }) => rangesOverlap(network.range, range));
    if (!overlapping.length) continue;
    const ranges = overlapping.map(({ name, range }) => `${name} range ${range}`).join(' and ');
    const settings = overlapping.map(({ label }) => label).join(' and ');
    const cause = `Network ${network.name} (${network.range}) overlaps the cluster's ${ranges}, so addresses can clash.`;
    const wayOut = `Keep its subnets clear of that, or change ${settings} under Networking.`;
    yield warning('range-overlap', 'networks', cause, wayOut, { about: [network.id] });
  }
}

function hasExternalProvider(spec: ClusterSpec): boolean {
  return (
    settingValues(spec, 'cloud-provider-name').includes('external') ||
    settingValues(spec, 'kubelet-arg').some((argument) => /^(--)?cloud-provider=external$/.test(argument))
  );
}

export function* checkCloudProvider({ spec }: ClusterSubject): Findings {
  const hasController = /^[^#\n]*cloud-controller/m.test(spec.rkeConfig?.additionalManifest ?? '');
  if (!hasExternalProvider(spec) || hasController) return;
  const cause =
    'The cloud provider is external, so nodes stay tainted and the cluster waits until a cloud controller runs.';
  const wayOut = 'Add hcloud-cloud-controller-manager under Additional Manifest.';
  yield warning('controller-missing', 'cluster', cause, wayOut);
}

export function* checkHostnames({ pool }: PoolSubject, { spec }: ClusterSubject): Findings {
  const limit = pool.hostnameLengthLimit || spec.rkeConfig?.machinePoolDefaults?.hostnameLengthLimit;
  if (!limit || !hasExternalProvider(spec)) return;
  const cause =
    'Hostnames are truncated, so the cloud controller may not find a server by the name of its node.';
  const wayOut = 'Switch truncation off, or keep the cluster and pool names short.';
  yield warning('controller-hostname', 'cluster', cause, wayOut);
}

export function* checkEndpoint({ config, pool }: PoolSubject, { spec }: ClusterSubject): Findings {
  const { enabled, fqdn } = spec.localClusterAuthEndpoint ?? {};
  if (!enabled || fqdn?.trim() || !pool.controlPlaneRole || !addressingOf(config).usesPrivateAddress) return;
  const cause =
    'The authorized cluster endpoint will list private addresses, so its kubeconfig works only inside the network.';
  const wayOut = 'Under Networking, give it the FQDN of a load balancer.';
  yield warning('endpoint-private', 'usePrivateNetwork', cause, wayOut);
}

/** Saving such a clone would write to the original's machine configs, or delete them with a removed pool. */
export function* checkClone({ isClone }: ClusterSubject): Findings {
  if (!isClone) return;
  const cause =
    "A clone would share the original cluster's machine configs, and so change that cluster's nodes.";
  yield error('config-shared', 'cluster', cause, 'Cancel, and create a new cluster instead.');
}
