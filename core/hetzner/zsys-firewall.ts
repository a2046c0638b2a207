import { isOn, textOf, type Config } from '../driver/config';
import type { Catalogue, Firewall, FirewallRule } from './catalogue';

function rule(protocol: string, firstPort: number, lastPort = firstPort): FirewallRule {
  return { protocol, firstPort, lastPort, peers: ['0.0.0.0/0'] };
}

/**
 * The firewall that zsys attaches for `createFirewall`, as the cluster's nodes meet it. The driver adds each node's
 * IPv4 address to the rules between nodes, so those count as open here, though they are not open to everyone.
 */
export function zsysFirewallOf(config: Config, { firewalls }: Catalogue): Firewall {
  const name = textOf(config, 'firewallName') || `rancher-${textOf(config, 'clusterId')}`;
  const betweenNodes = [
    ...[9345, 10250, 9099].map((port) => rule('tcp', port)),
    rule('tcp', 2379, 2381),
    rule('udp', 8472),
    rule('udp', 51820, 51821),
  ];
  const automatic = [
    ...[22, 6443].map((port) => rule('tcp', port)),
    ...['tcp', 'udp'].map((protocol) => rule(protocol, 30000, 32767)),
    rule('icmp', 1, 65535),
  ];
  // One that exists keeps its rules. Without the list, it may exist and hold any.
  const hasRules = isOn(config, 'autoCreateFirewallRules') || !firewalls;
  const firewall = firewalls?.find((row) => row.name === name) ?? {
    id: '',
    name,
    inbound: hasRules ? automatic : [],
    outbound: [],
    selectors: [],
  };
  return { ...firewall, inbound: [...firewall.inbound, ...betweenNodes] };
}
