import { objectsIn, manifestOf, readController } from '../model/controller';
import { distributionOf } from '../model/distribution';
import { nodeAddressOf } from '../model/node-address';
import { chartValueAt } from '../model/overlay';
import { settingValues, type ClusterSpec } from '../model/spec';
import type { Config } from '../driver/config';
import type { Network } from '../hetzner/catalogue';
import { text, valueAt } from '../common/json';

/** All that a person decides. The rest follows from the cluster. */
export interface Choices {
  privateAddresses: boolean;
  /** Hetzner's cloud controller, and its driver for volumes. */
  controller: boolean;
  /** A load balancer in front of the ingress controller. It needs the cloud controller. */
  ingress: boolean;
}

export const DEFAULT_CHOICES: Choices = { privateAddresses: true, controller: false, ingress: false };

export interface Recipe extends Choices {
  /** The one that all pools join. Without it, node addresses stay public. */
  network?: Pick<Network, 'id' | 'range' | 'subnets'>;
  /** Where load balancers are created. */
  location: string;
  /** The Secret, in the cluster's namespace, that holds the controller's token. */
  secretName: string;
}

export function privateNetworkOf({
  privateAddresses,
  network,
}: Pick<Recipe, 'privateAddresses' | 'network'>): Recipe['network'] {
  return privateAddresses ? network : undefined;
}

export function hasChart(spec: ClusterSpec, name: string): boolean {
  return objectsIn(manifestOf(spec)).some((each) => text(valueAt(each, 'spec.chart')).endsWith(name));
}

export function runsK3sTraefik(spec: ClusterSpec): boolean {
  return !settingValues(spec, 'disable').some((names) => names.includes('traefik'));
}

function hasLoadBalancer(spec: ClusterSpec): boolean {
  const typesOf = (chart: string): unknown[] =>
    ['type', 'spec.type'].flatMap((key) => chartValueAt(spec, `${chart}.service.${key}`) ?? []);
  if (distributionOf(spec) === 'k3s')
    return runsK3sTraefik(spec) && typesOf('traefik').every((type) => type === 'LoadBalancer');
  return (
    chartValueAt(spec, 'rke2-ingress-nginx.controller.service.enabled') === true ||
    typesOf('rke2-traefik').includes('LoadBalancer')
  );
}

/** The choices that a cluster amounts to, whether it was made from them or by hand. */
export function choicesOf(spec: ClusterSpec, configs: readonly Config[]): Choices {
  const controller = readController(spec) !== undefined;
  return {
    privateAddresses:
      configs.length > 0 && configs.every((config) => nodeAddressOf(config, spec).kind === 'private'),
    controller,
    ingress: controller && hasLoadBalancer(spec),
  };
}
