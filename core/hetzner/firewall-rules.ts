import { isValidCIDR, parseCIDR } from 'ipaddr.js';
import { byText } from '../common/memo';
import type { FirewallRule } from './catalogue';

export interface Port {
  protocol: 'tcp' | 'udp' | 'icmp' | 'esp' | 'ipip';
  first: number;
  last: number;
}

export function tcp(first: number, last = first): Port {
  return { protocol: 'tcp', first, last };
}

export function udp(port: number): Port {
  return { protocol: 'udp', first: port, last: port };
}

export function portless(protocol: 'icmp' | 'esp' | 'ipip'): Port {
  return { protocol, first: 1, last: 1 };
}

export function describePort({ protocol, first, last }: Port): string {
  if (protocol !== 'tcp' && protocol !== 'udp') return protocol.toUpperCase();
  return `${protocol.toUpperCase()} ${first === last ? first : `${first}-${last}`}`;
}

export function covers(rule: FirewallRule, protocol: string, port: number): boolean {
  return rule.protocol === protocol && rule.firstPort <= port && port <= rule.lastPort;
}

/** Whether rules for addresses that pass `isPeer` cover both ends of a port range. */
export function isOpen(
  rules: readonly FirewallRule[],
  port: Port,
  isPeer: (range: string) => boolean,
): boolean {
  return [port.first, port.last].every((each) =>
    rules.some((rule) => covers(rule, port.protocol, each) && rule.peers.some(isPeer)),
  );
}

/** Each template is judged against the same few firewalls, whose rules hold up to 100 ranges each. */
const PEERS_KEPT = 4096;

const readPeer = byText((range) => {
  if (!isValidCIDR(range)) return undefined;
  const [address, prefix] = parseCIDR(range);
  const isIpv4 = address.kind() === 'ipv4';
  return {
    isIpv4,
    isPrivate: ['private', 'uniqueLocal'].includes(address.range()),
    // A server has a whole /64.
    isOneHost: prefix >= (isIpv4 ? 32 : 64),
  };
}, PEERS_KEPT);

export function isOfFamily(range: string, isIpv4: boolean): boolean {
  return readPeer(range)?.isIpv4 === isIpv4;
}

/** A new node's public address is not known in advance, so it is in no list of single hosts and in no private range. */
export function mayHoldNewNode(range: string, isIpv4: boolean): boolean {
  const peer = readPeer(range);
  return peer?.isIpv4 === isIpv4 && !peer.isPrivate && !peer.isOneHost;
}
