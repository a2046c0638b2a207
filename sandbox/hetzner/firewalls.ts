import { owned } from './owned';
import type { Firewall, FirewallRule } from './types';

const EVERYONE = ['0.0.0.0/0', '::/0'];
const RANCHER = ['203.0.113.10/32'];

export function allowIn(port: string, source_ips = EVERYONE, protocol = 'tcp'): FirewallRule {
  return { direction: 'in', protocol, port, source_ips: [...source_ips], destination_ips: [] };
}

export function firewall(id: number, name: string, rules: FirewallRule[], selector?: string): Firewall {
  const applied_to = selector ? [{ type: 'label_selector', label_selector: { selector } }] : [];
  return { ...owned(id, name), rules, applied_to };
}

export function makeFirewalls(): Firewall[] {
  return [
    firewall(5001, 'base', [allowIn('22', RANCHER), allowIn('2376', RANCHER), allowIn('6443', RANCHER)]),
    firewall(5002, 'web-only', [allowIn('80'), allowIn('443')]),
    firewall(5003, 'wide-open', [allowIn('1-65535'), allowIn('1-65535', EVERYONE, 'udp')]),
    firewall(5004, 'workers', [allowIn('22', RANCHER), allowIn('2376', RANCHER)], 'role=worker'),
  ];
}
