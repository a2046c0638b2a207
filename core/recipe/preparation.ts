import { IPv4, IPv6 } from 'ipaddr.js';
import { clusterRangesOf } from '../model/distribution';
import type { ClusterSpec } from '../model/spec';
import type { Network } from '../hetzner/catalogue';
import { rangesOverlap } from '../hetzner/ranges';
import { maskTokens } from '../common/tokens';

// The network and the firewall that a cluster needs, in the form in which Hetzner's API creates them.

export interface NewNetwork {
  name: string;
  labels: Record<string, string>;
  ip_range: string;
  subnets: [{ type: 'cloud'; ip_range: string; network_zone: string }];
}

export interface NewRule {
  description: string;
  direction: 'in';
  protocol: 'tcp';
  port: string;
  source_ips: string[];
}

export interface NewFirewall {
  name: string;
  labels: Record<string, string>;
  rules: NewRule[];
}

export interface Preparation {
  network?: NewNetwork;
  firewall?: NewFirewall;
}

const EVERYONE = ['0.0.0.0/0', '::/0'];
const ADDRESSES_PER_RULE = 100;

/** Docker takes 172.17.0.0/16, and Hetzner's gateway is in 172.31.0.0/16. */
const CANDIDATE_RANGES = [
  ...Array.from({ length: 256 }, (_, index) => `10.${index}.0.0/16`),
  ...Array.from({ length: 13 }, (_, index) => `172.${18 + index}.0.0/16`),
  '192.168.0.0/16',
];

function labelsFor(cluster: string): Record<string, string> {
  return { 'created-by': 'ui-driver-hetzner', cluster };
}

/** Undefined if the project's networks and the cluster's own ranges leave no room. */
export function networkFor(
  name: string,
  zone: string,
  spec: ClusterSpec,
  others: readonly Network[],
): NewNetwork | undefined {
  const taken = [
    ...others.map(({ range }) => range),
    ...clusterRangesOf(spec, 'cluster-cidr'),
    ...clusterRangesOf(spec, 'service-cidr'),
  ];
  const range = CANDIDATE_RANGES.find((candidate) => !taken.some((each) => rangesOverlap(each, candidate)));
  if (!range) return undefined;
  // A network holds 100 servers, so one small subnet does, and the rest stays free.
  const subnet = { type: 'cloud' as const, ip_range: range.replace('/16', '/24'), network_zone: zone };
  return { name, labels: labelsFor(name), ip_range: range, subnets: [subnet] };
}

export interface Admission {
  /** Ingress has no load balancer, so clients reach the nodes themselves. */
  web: boolean;
  /** The ranges from which SSH and the Kubernetes API are admitted. */
  administrators: readonly string[];
}

export function firewallFor(name: string, { web, administrators }: Admission): NewFirewall {
  const rule = (description: string, port: string, sources: readonly string[]): NewRule => ({
    description,
    direction: 'in',
    protocol: 'tcp',
    port,
    source_ips: [...sources],
  });
  const rules = [
    ...(web ? [rule('HTTP', '80', EVERYONE), rule('HTTPS', '443', EVERYONE)] : []),
    ...(administrators.length
      ? [rule('SSH', '22', administrators), rule('Kubernetes API', '6443', administrators)]
      : []),
  ];
  return { name, labels: labelsFor(name), rules };
}

function rangeOf(entry: string): { range: string } | { fault: string } {
  const [address = '', prefix] = entry.split('/');
  const family = IPv4.isValidFourPartDecimal(address) ? IPv4 : IPv6;
  const range = prefix === undefined ? `${address}/${family === IPv4 ? 32 : 128}` : entry;
  if (!family.isValidCIDR(range) || range.includes('%')) {
    return {
      fault: `Entry ${maskTokens(entry).slice(0, 45)} is no address or range. Write it as 203.0.113.7 or 203.0.113.0/24.`,
    };
  }
  const [host, length] = family.parseCIDR(range);
  const first = family.networkAddressFromCIDR(range).toString();
  if (first === host.toString()) return { range: `${first}/${length}` };
  return {
    fault: `Entry ${entry} is unclear. Write ${address} for that address, or ${first}/${length} for its range.`,
  };
}

/** Reads addresses and ranges that are set apart by commas, semicolons or white space. */
export function readRanges(typed: string): { ranges: string[]; fault?: string } {
  const entries = typed.split(/[\s,;]+/).filter(Boolean);
  if (entries.length > ADDRESSES_PER_RULE) {
    return {
      ranges: [],
      fault: `A firewall rule takes ${ADDRESSES_PER_RULE} addresses. Join some into ranges.`,
    };
  }
  const read = entries.map(rangeOf);
  const [fault] = read.flatMap((each) => ('fault' in each ? each.fault : []));
  return { ranges: [...new Set(read.flatMap((each) => ('range' in each ? each.range : [])))], fault };
}
