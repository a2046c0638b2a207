import { withValue } from '../common/difference';
import { object, type Json } from '../common/json';
import { parseRange, rangesOverlap } from '../hetzner/ranges';
import { clusterRangesOf, cniOf, distributionOf, minorOf } from '../model/distribution';
import { chartValueAt, OVERLAYS } from '../model/overlay';
import { settingValues, type ClusterSpec } from '../model/spec';
import { privateNetworkOf, runsK3sTraefik, type Recipe } from './recipe';

/** Values by their path under `chartValues`. */
type Values = Record<string, unknown>;

/** A pattern for the addresses of a range: `^10\.0\.` for 10.0.0.0/16, and `^10\.(4|5)\.` for 10.4.0.0/15. */
export function patternOf(range: string): string {
  const { first = 0, last = 0 } = parseRange(range) ?? {};
  const parts: string[] = [];
  for (const size of [2 ** 24, 2 ** 16, 2 ** 8, 1]) {
    const [low = 0, high = 0] = [first, last].map((address) => Math.floor(address / size) % 256);
    if (high - low === 255) break;
    const octets = Array.from({ length: high - low + 1 }, (_, index) => low + index);
    parts.push(`${octets.length > 1 ? `(${octets.join('|')})` : low}${size > 1 ? '\\.' : '$'}`);
  }
  return `^${parts.join('')}`;
}

function cniValuesOf(spec: ClusterSpec, recipe: Recipe): Values {
  const network = privateNetworkOf(recipe);
  const cni = cniOf(spec);
  if (!network || !cni) return {};
  // A network may span the pod range, whose addresses the CNI must not take for the node's.
  const spansPods = clusterRangesOf(spec, 'cluster-cidr').some((range) =>
    rangesOverlap(range, network.range),
  );
  const ranges = spansPods ? network.subnets : [network.range];
  const pattern = ranges.map(patternOf).join('|');
  // A list replaces the chart's own, so its two arguments are repeated. Flannel takes its MTU from the interface.
  if (cni === 'flannel')
    return { 'rke2-flannel.flannel.args': ['--ip-masq', '--kube-subnet-mgr', `--iface-regex=${pattern}`] };
  const { interfacePath, mtu } = OVERLAYS[cni];
  return {
    ...(mtu && { [mtu.path]: mtu.largest }),
    ...(interfacePath && {
      [interfacePath]: cni === 'calico' ? { cidrs: ranges } : pattern,
    }),
  };
}

/** K3s's Traefik asks for a load balancer, which Hetzner would bill. These have it listen on every node, as RKE2's does. */
const TRAEFIK_ON_NODES: Values = {
  'traefik.service.type': 'ClusterIP',
  'traefik.service.spec.type': 'ClusterIP',
  'traefik.deployment.kind': 'DaemonSet',
  'traefik.ports.web.hostPort': 80,
  'traefik.ports.websecure.hostPort': 443,
  // A new pod cannot start while the old one holds the ports.
  'traefik.updateStrategy.rollingUpdate': { maxUnavailable: 1, maxSurge: 0 },
};

function ingressValuesOf(spec: ClusterSpec, { controller, ingress }: Recipe): Values {
  if (!controller) return {};
  if (distributionOf(spec) === 'k3s') return ingress || !runsK3sTraefik(spec) ? {} : TRAEFIK_ON_NODES;
  if (!ingress) return {};
  const [chosen = (minorOf(spec) ?? 0) < 36 ? 'ingress-nginx' : 'traefik'] = settingValues(
    spec,
    'ingress-controller',
  );
  if (chosen === 'ingress-nginx') return { 'rke2-ingress-nginx.controller.service.enabled': true };
  // Chart 40 moved the key, and ignores the old one. With both, an upgrade keeps the load balancer.
  return chosen === 'traefik'
    ? { 'rke2-traefik.service.type': 'LoadBalancer', 'rke2-traefik.service.spec.type': 'LoadBalancer' }
    : {};
}

/** The cluster's chart values with the recipe's. One that the user has set stays. */
export function chartValuesOf(spec: ClusterSpec, recipe: Recipe): Json | undefined {
  const added = Object.entries({ ...cniValuesOf(spec, recipe), ...ingressValuesOf(spec, recipe) });
  return added
    .filter(([path]) => chartValueAt(spec, path) === undefined)
    .reduce(
      (values, [path, value]) => withValue(values ?? {}, path.split('.'), value),
      spec.rkeConfig?.chartValues,
    );
}

/**
 * The chart values to save for a stored cluster. The Dashboard rebuilds them from its add-on editors: it drops the
 * charts that it does not know, adds empty ones, and may start afresh for another Kubernetes version.
 */
export function keptChartValues(
  stored: ClusterSpec,
  version: string | undefined,
  rebuilt: Json = {},
): Json | undefined {
  const before = stored.rkeConfig?.chartValues;
  const isEdited = ([name, values]: [string, unknown]): boolean =>
    Object.keys(object(values)).length > 0 ||
    (name in (before ?? {}) && version === stored.kubernetesVersion);
  const edited = Object.entries(rebuilt).filter(isEdited);
  return edited.length ? { ...before, ...Object.fromEntries(edited) } : before;
}
