import { array, object, text, valueAt, type Json } from '../common/json';
import { sum } from '../common/sum';
import { SMALLEST_BALANCER } from '../hetzner/limits';
import { readController } from './controller';
import { chartOfDistribution, chartValuesIn, type ChartValues } from './manifest';
import { distributionOf, minorOf } from './distribution';
import { largestSize } from './size';
import { poolsOf, settingValues, type ClusterSpec } from './spec';

export const INGRESS_TITLES = { 'ingress-nginx': 'ingress-nginx', traefik: 'Traefik' };
export type IngressController = keyof typeof INGRESS_TITLES;

export const INGRESS_KEY = 'ingress-controller';
export const BALANCER_PREFIX = 'load-balancer.hetzner.cloud/';
/** The minor versions of RKE2 that default to Traefik, and that are to lack ingress-nginx. */
const TRAEFIK_FROM = 36;
export const NO_NGINX_FROM = 37;

const NO_TARGET_LABEL = 'node.kubernetes.io/exclude-from-external-load-balancers';

export function chartOf(spec: ClusterSpec, controller: IngressController): string {
  return distributionOf(spec) === 'k3s' ? controller : `rke2-${controller}`;
}

function hasOwnValues(spec: ClusterSpec, controller: IngressController): boolean {
  return Object.keys(chartValuesIn(spec, chartOf(spec, controller))).length > 0;
}

/** What runs without `ingress-controller`. An upgraded cluster keeps ingress-nginx, which only its values can tell. */
export function defaultIngressOf(spec: ClusterSpec): IngressController {
  if (distributionOf(spec) === 'k3s') return 'traefik';
  const keepsNginx = hasOwnValues(spec, 'ingress-nginx') && !hasOwnValues(spec, 'traefik');
  return (minorOf(spec) ?? 0) < TRAEFIK_FROM || keepsNginx ? 'ingress-nginx' : 'traefik';
}

/** Whether a cluster shows that it runs Traefik, but does not say so. The Dashboard would then write ingress-nginx. */
export function impliesTraefik(spec: ClusterSpec): boolean {
  const isUnset = distributionOf(spec) === 'rke2' && !settingValues(spec, INGRESS_KEY).length;
  return isUnset && defaultIngressOf(spec) === 'traefik' && hasOwnValues(spec, 'traefik');
}

export function runningIngressesOf(spec: ClusterSpec): IngressController[] {
  const namesAt = (key: string): string[] =>
    settingValues(spec, key).flatMap((names) => names.split(/\s*,\s*/));
  const named = distributionOf(spec) === 'rke2' ? namesAt(INGRESS_KEY) : [];
  return (named.length ? named : [defaultIngressOf(spec)])
    .filter((name): name is IngressController => Object.hasOwn(INGRESS_TITLES, name))
    .filter((name) => !namesAt('disable').includes(chartOf(spec, name)));
}

/** Whether a chart's values give its Service the type LoadBalancer. K3s's Traefik has that unasked. */
export function asksForBalancer(spec: ClusterSpec, controller: IngressController): boolean {
  const at = (path: string): unknown => valueAt(chartValuesIn(spec, chartOf(spec, controller)), path);
  if (controller === 'ingress-nginx') {
    return (
      at('controller.service.enabled') === true &&
      (at('controller.service.type') ?? 'LoadBalancer') === 'LoadBalancer'
    );
  }
  const types = [at('service.type'), at('service.spec.type')].filter(Boolean);
  return distributionOf(spec) === 'k3s'
    ? types.every((type) => type === 'LoadBalancer')
    : types.includes('LoadBalancer');
}

/** The load balancer that Hetzner's cloud controller keeps in front of one ingress controller. */
export interface IngressBalancer extends Pick<ChartValues, 'describe'> {
  controller: IngressController;
  /** The ingress controller's chart, and the values that the cluster gives it. */
  chart: string;
  values: Json;
  /** The path of its Service's annotations, within those values. */
  annotationsPath: string;
  type: string;
  location: string;
  zone: string;
  usesPrivateIp: boolean;
  /** It takes only some nodes as its targets. */
  hasSelector: boolean;
  sendsProxyProtocol: boolean;
  expectsProxyProtocol: boolean;
}

/** As Go reads a boolean. */
function isTrue(value: unknown): boolean {
  return /^(1|t|true)$/i.test(String(value));
}

function expectsProxyProtocol(controller: IngressController, values: Json): boolean {
  if (controller === 'ingress-nginx') return isTrue(valueAt(values, 'controller.config.use-proxy-protocol'));
  const trusts = ({ insecure, trustedIPs }: Json): boolean =>
    insecure === true || array(trustedIPs).length > 0;
  return (
    ['web', 'websecure'].every((port) => trusts(object(valueAt(values, `ports.${port}.proxyProtocol`)))) ||
    array(values.additionalArguments).some((argument) => /proxyProtocol/i.test(text(argument)))
  );
}

function balancerOf(spec: ClusterSpec, controller: IngressController, defaults: unknown): IngressBalancer {
  const chart = chartOf(spec, controller);
  const { values = {}, describe } = chartOfDistribution(spec, chart);
  const path = `${controller === 'traefik' ? '' : 'controller.'}service.annotations`;
  // The cloud controller's environment holds a default for most annotations.
  const setting = (name: string): unknown =>
    object(valueAt(values, path))[BALANCER_PREFIX + name] ??
    valueAt(defaults, `HCLOUD_LOAD_BALANCERS_${name.toUpperCase().replaceAll('-', '_')}.value`);
  return {
    controller,
    chart,
    values,
    describe,
    annotationsPath: path,
    type: text(setting('type')) || SMALLEST_BALANCER,
    location: text(setting('location')),
    zone: text(setting('network-zone')),
    usesPrivateIp: isTrue(setting('use-private-ip')),
    hasSelector: Boolean(setting('node-selector')),
    sendsProxyProtocol: isTrue(setting('uses-proxyprotocol')),
    expectsProxyProtocol: expectsProxyProtocol(controller, values),
  };
}

export function balancersOf(spec: ClusterSpec): IngressBalancer[] {
  const cloudController = readController(spec);
  if (!cloudController) return [];
  return runningIngressesOf(spec)
    .filter((controller) => asksForBalancer(spec, controller))
    .map((controller) => balancerOf(spec, controller, cloudController.values?.env));
}

/** Every node is a target, whatever its roles, and so is the extra one of a rolling replacement. */
export function mostTargetsOf(spec: ClusterSpec): number {
  const targets = poolsOf(spec).filter(({ labels }) => labels?.[NO_TARGET_LABEL] === undefined);
  return sum(targets, largestSize);
}
