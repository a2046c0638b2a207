import type { FirewallRule } from './catalogue';

export interface Port {
  protocol: 'tcp' | 'udp' | 'icmp';
  first: number;
  last: number;
}

export function tcp(first: number, last = first): Port {
  return { protocol: 'tcp', first, last };
}

export function udp(port: number): Port {
  return { protocol: 'udp', first: port, last: port };
}

export const ICMP: Port = { protocol: 'icmp', first: 1, last: 1 };

export function describePort({ protocol, first, last }: Port): string {
  if (protocol === 'icmp') return 'ICMP';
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

export function isOfFamily(range: string, isIpv4: boolean): boolean {
  return range.includes(':') !== isIpv4;
}

/** A new node's public address is not known in advance, so it is in no list of single hosts and in no private range. */
export function mayHoldNewNode(range: string, isIpv4: boolean): boolean {
  const isPrivate = /^(10\.|172\.(1[6-9]|2\d|3[01])\.|192\.168\.|f[cd])/i.test(range);
  return isOfFamily(range, isIpv4) && !isPrivate && Number(range.split('/')[1]) < (isIpv4 ? 32 : 64);
}
