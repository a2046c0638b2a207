import type { NewFirewall, NewNetwork, NewRule } from '../hetzner/creation';
import { rangesOverlap } from '../hetzner/ranges';
import { clusterRangesOf } from '../model/distribution';
import type { ClusterSpec } from '../model/spec';

// What a cluster's own network and firewall hold.

export const EVERYONE = ['0.0.0.0/0', '::/0'];

/** Docker takes 172.17.0.0/16, and Hetzner's gateway is in 172.31.0.0/16. */
const CANDIDATE_RANGES = [
  ...Array.from({ length: 256 }, (_, index) => `10.${index}.0.0/16`),
  ...Array.from({ length: 13 }, (_, index) => `172.${18 + index}.0.0/16`),
  '192.168.0.0/16',
];

export function clashesWithCluster(range: string, spec: ClusterSpec): boolean {
  const own = [...clusterRangesOf(spec, 'cluster-cidr'), ...clusterRangesOf(spec, 'service-cidr')];
  return own.some((each) => rangesOverlap(each, range));
}

/** Clear of the project's other networks if there is room, so that a server can join both. */
export function freeRangeFor(spec: ClusterSpec, taken: readonly string[]): string {
  const isUsable = (range: string): boolean => !clashesWithCluster(range, spec);
  const isFree = (range: string): boolean => !taken.some((each) => rangesOverlap(each, range));
  return (
    CANDIDATE_RANGES.find((range) => isFree(range) && isUsable(range)) ??
    CANDIDATE_RANGES.find(isUsable) ??
    (CANDIDATE_RANGES[0] as string)
  );
}

/** A network holds 100 servers, so one small subnet does, and the rest stays free. */
export function layoutOf(range: string, zone: string): Pick<NewNetwork, 'ip_range' | 'subnets'> {
  return {
    ip_range: range,
    subnets: [{ type: 'cloud', ip_range: range.replace(/\d+$/, '24'), network_zone: zone }],
  };
}

export interface Admission {
  /** Ingress has no load balancer, so clients reach the nodes themselves. */
  web: boolean;
  /** The ranges from which SSH and the Kubernetes API are admitted. */
  administrators: readonly string[];
}

export function rulesFor({ web, administrators }: Admission): NewFirewall['rules'] {
  const rule = (description: string, port: string, sources: readonly string[]): NewRule => ({
    description,
    direction: 'in',
    protocol: 'tcp',
    port,
    source_ips: [...sources],
  });
  return [
    ...(web ? [rule('HTTP', '80', EVERYONE), rule('HTTPS', '443', EVERYONE)] : []),
    ...(administrators.length
      ? [rule('SSH', '22', administrators), rule('Kubernetes API', '6443', administrators)]
      : []),
  ];
}
