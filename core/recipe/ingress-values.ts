import { balancerTypeFor } from '../hetzner/limits';
import { clusterRangesOf, distributionOf } from '../model/distribution';
import {
  BALANCER_PREFIX,
  chartOf,
  defaultIngressOf,
  mostTargetsOf,
  runningIngressesOf,
} from '../model/ingress';
import type { ClusterSpec } from '../model/spec';
import { privateNetworkOf, type Recipe } from './recipe';
import { EVERYONE } from './resources';

/** A value, and the keys that lead to it under `chartValues`. */
export type ChartValue = [path: string[], value: unknown];

/** `values` are by their keys below `start`, joined by dots. */
export function valuesUnder(start: string[], values: Record<string, unknown>): ChartValue[] {
  return Object.entries(values).map(([path, value]) => [[...start, ...path.split('.')], value]);
}

/** K3s's Traefik asks for a load balancer, which Hetzner would bill. These have it listen on every node, as RKE2's does. */
const TRAEFIK_ON_NODES = valuesUnder(['traefik'], {
  'service.type': 'ClusterIP',
  'service.spec.type': 'ClusterIP',
  'deployment.kind': 'DaemonSet',
  'ports.web.hostPort': 80,
  'ports.websecure.hostPort': 443,
  // A new pod cannot start while the old one holds the ports.
  'updateStrategy.rollingUpdate': { maxUnavailable: 1, maxSurge: 0 },
});

function annotationsOf(service: string[], spec: ClusterSpec, recipe: Recipe): ChartValue[] {
  const annotations = {
    location: recipe.location,
    type: balancerTypeFor(mostTargetsOf(spec)),
    // Without the second, Ingresses would report the balancer's private address too.
    ...(privateNetworkOf(recipe) && { 'use-private-ip': 'true', 'disable-private-ingress': 'true' }),
    ...(recipe.proxyProtocol && { 'uses-proxyprotocol': 'true' }),
  };
  return Object.entries(annotations).map(([name, value]) => [
    [...service, 'annotations', BALANCER_PREFIX + name],
    value,
  ]);
}

/** A node that passes a request on gives it its own address, in the network or in the overlay. */
function trustedRangesOf(spec: ClusterSpec, recipe: Recipe): string[] {
  const network = privateNetworkOf(recipe);
  return network ? [network.range, ...clusterRangesOf(spec, 'cluster-cidr')] : EVERYONE;
}

export function ingressValuesOf(spec: ClusterSpec, recipe: Recipe): ChartValue[] {
  if (!recipe.controller) return [];
  const [running] = runningIngressesOf(spec);
  if (!recipe.ingress) return running && distributionOf(spec) === 'k3s' ? TRAEFIK_ON_NODES : [];
  // Where none runs, these values have no effect, and a rule says so.
  const controller = running ?? defaultIngressOf(spec);
  const chart = chartOf(spec, controller);
  const trusted = trustedRangesOf(spec, recipe);
  if (controller === 'ingress-nginx') {
    const proxy = { 'config.use-proxy-protocol': 'true', 'config.proxy-real-ip-cidr': trusted.join() };
    const values = {
      'service.enabled': true,
      'publishService.enabled': true,
      ...(recipe.proxyProtocol && proxy),
    };
    return [
      ...valuesUnder([chart, 'controller'], values),
      ...annotationsOf([chart, 'controller', 'service'], spec, recipe),
    ];
  }
  const proxy = {
    'ports.web.proxyProtocol.trustedIPs': trusted,
    'ports.websecure.proxyProtocol.trustedIPs': trusted,
  };
  const values = {
    // Chart 40 moved the key, and ignores the old one. With both, an upgrade keeps the load balancer.
    'service.type': 'LoadBalancer',
    'service.spec.type': 'LoadBalancer',
    'providers.kubernetesIngress.publishedService.enabled': true,
    ...(recipe.proxyProtocol && proxy),
  };
  return [...valuesUnder([chart], values), ...annotationsOf([chart, 'service'], spec, recipe)];
}
