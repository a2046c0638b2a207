import type { Problems, Subject } from '../checks/problem';
import { addressingOf } from '../driver/addressing';
import { networksOf } from '../hetzner/lookup';
import { rangesOverlap } from '../hetzner/ranges';
import { settingValues, type Surroundings } from './cluster';
import { ELSEWHERE, warning } from './problem';

/** RKE2 and K3s have the same defaults. */
const CLUSTER_RANGES = [
  { name: 'pod', key: 'cluster-cidr', label: 'Cluster CIDR', fallback: '10.42.0.0/16' },
  { name: 'service', key: 'service-cidr', label: 'Service CIDR', fallback: '10.43.0.0/16' },
];

function* checkRanges({ config, catalogue }: Subject, { cluster }: Surroundings): Problems {
  const inUse = CLUSTER_RANGES.flatMap(({ key, fallback, ...kind }) =>
    (settingValues(cluster, key).join() || fallback)
      .split(',')
      .map((range) => ({ ...kind, range: range.trim() })),
  );
  for (const network of networksOf(config, catalogue)) {
    const overlapping = inUse.filter(({ range }) => rangesOverlap(network.range, range));
    if (!overlapping.length) continue;
    const ranges = overlapping.map(({ name, range }) => `${name} range ${range}`).join(' and ');
    const settings = overlapping.map(({ label }) => label).join(' and ');
    const message = `Network ${network.name} (${network.range}) overlaps the cluster's ${ranges}, so addresses can clash. Keep its subnets clear of that, or change ${settings} under Networking.`;
    yield warning('range-overlap', 'networks', message);
  }
}

function* checkCloudProvider({ pool, cluster }: Surroundings): Problems {
  const isExternal =
    settingValues(cluster, 'cloud-provider-name').includes('external') ||
    settingValues(cluster, 'kubelet-arg').some((argument) => /^(--)?cloud-provider=external$/.test(argument));
  if (!isExternal) return;

  const { additionalManifest, machinePoolDefaults } = cluster.rkeConfig ?? {};
  if (!/^[^#\n]*cloud-controller/m.test(additionalManifest ?? '')) {
    const message =
      'The cloud provider is external, so nodes stay tainted and the cluster waits until a cloud controller runs. Add hcloud-cloud-controller-manager under Additional Manifest.';
    yield warning('controller-missing', ELSEWHERE, message);
  }
  if (pool.hostnameLengthLimit || machinePoolDefaults?.hostnameLengthLimit) {
    const message =
      'Hostnames are truncated, so the cloud controller may not find a server by the name of its node. Switch truncation off, or keep the cluster and pool names short.';
    yield warning('controller-hostname', ELSEWHERE, message);
  }
}

function* checkEndpoint({ config }: Subject, { pool, cluster }: Surroundings): Problems {
  const { enabled, fqdn } = cluster.localClusterAuthEndpoint ?? {};
  if (!enabled || fqdn?.trim() || !pool.controlPlaneRole || !addressingOf(config).usesPrivateAddress) return;
  const message =
    'The authorized cluster endpoint will list private addresses, so its kubeconfig works only inside the network. Under Networking, give it the FQDN of a load balancer.';
  yield warning('endpoint-private', 'usePrivateNetwork', message);
}

/** A pool against the settings of its cluster. */
export function* checkCluster(subject: Subject, surroundings: Surroundings): Problems {
  yield* checkRanges(subject, surroundings);
  yield* checkCloudProvider(surroundings);
  yield* checkEndpoint(subject, surroundings);
}
