import { owned } from './owned';
import type { Firewall, FirewallRule } from './types';

const EVERYONE = ['0.0.0.0/0', '::/0'];
const RANCHER = ['203.0.113.10/32'];
const NODES = ['198.51.100.0/24', '2001:db8::/32'];

export function allowIn(port: string, source_ips = EVERYONE, protocol = 'tcp'): FirewallRule {
  return { direction: 'in', protocol, port, source_ips: [...source_ips], destination_ips: [] };
}

export function allowOut(port: string, protocol = 'tcp'): FirewallRule {
  return { direction: 'out', protocol, port, source_ips: [], destination_ips: [...EVERYONE] };
}

/** Lets Rancher set nodes up, and lets nodes with public addresses reach each other. */
function clusterRules(): FirewallRule[] {
  return [
    ...['22', '2376', '6443'].map((port) => allowIn(port, RANCHER)),
    ...['2379-2380', '5473', '6443', '9345', '10250'].map((port) => allowIn(port, NODES)),
    ...['4789', '8472'].map((port) => allowIn(port, NODES, 'udp')),
  ];
}

export function firewall(id: number, name: string, rules: FirewallRule[], selector?: string): Firewall {
  const applied_to = selector ? [{ type: 'label_selector', label_selector: { selector } }] : [];
  return { ...owned(id, name), rules, applied_to };
}

export function makeFirewalls(): Firewall[] {
  return [
    firewall(5001, 'base', clusterRules()),
    firewall(5002, 'web-only', [allowIn('80'), allowIn('443')]),
    firewall(5003, 'wide-open', [allowIn('1-65535'), allowIn('1-65535', EVERYONE, 'udp')]),
    firewall(5004, 'workers', clusterRules(), 'role=worker'),
  ];
}
