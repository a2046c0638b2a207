import { clusterRangesOf } from '../cluster/distribution';
import { nodeAddressOf } from '../cluster/node-address';
import type { ClusterSpec } from '../cluster/spec';
import { addressingOf } from '../driver/addressing';
import type { Config } from '../driver/config';
import type { Evaluation } from '../evaluation/evaluate';
import { problemOf } from './problems';
import type { Problem } from './view';

/** The problems that belong to no one pool. */
export function clusterProblemsOf({ clusterFindings, members }: Evaluation): Problem[] {
  const isEditable = members.some(({ member }) => member.mode !== 'view');
  return clusterFindings.map((verdict) => problemOf(verdict, isEditable));
}

export type IpStack = 'ipv4' | 'ipv6' | 'dual';

/** Nearly every Hetzner server has an IPv6 address. It counts only where the cluster uses it, or has no other. */
export function ipStackOf(config: Config, spec: ClusterSpec): IpStack {
  if (nodeAddressOf(config, spec).kind === 'public IPv6') return 'ipv6';
  const usesIpv6 = clusterRangesOf(spec, 'cluster-cidr').some((range) => range.includes(':'));
  return usesIpv6 && addressingOf(config).publicIpv6 ? 'dual' : 'ipv4';
}
