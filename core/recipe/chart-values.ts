import { valueAlong, withValue } from '../common/difference';
import { object, type Json } from '../common/json';
import { parseRange, rangesOverlap } from '../hetzner/ranges';
import { clusterRangesOf, cniOf } from '../model/distribution';
import { CILIUM_TOLERATIONS, hasIntolerantCilium, OVERLAYS } from '../model/overlay';
import type { ClusterSpec } from '../model/spec';
import { ingressValuesOf, valuesUnder } from './ingress-values';
import { privateNetworkOf, type Recipe } from './recipe';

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

/** The cluster's chart values with the recipe's. One that the user has set stays. */
export function chartValuesOf(spec: ClusterSpec, recipe: Recipe): Json | undefined {
  const cni = {
    ...cniValuesOf(spec, recipe),
    ...(hasIntolerantCilium(spec) && { [CILIUM_TOLERATIONS]: [{ operator: 'Exists' }] }),
  };
  const own = spec.rkeConfig?.chartValues;
  return [...valuesUnder([], cni), ...ingressValuesOf(spec, recipe)]
    .filter(([path]) => valueAlong(own, path) === undefined)
    .reduce((values, [path, value]) => withValue(values ?? {}, path, value), own);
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
