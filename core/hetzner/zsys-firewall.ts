import { isOn, textOf, type Config } from '../driver/config';
import type { Catalogue, Firewall, FirewallRule } from './catalogue';

function rule(protocol: string, firstPort: number, lastPort = firstPort): FirewallRule {
  return { protocol, firstPort, lastPort, peers: ['0.0.0.0/0'] };
}

function nameOf(config: Config): string {
  return textOf(config, 'firewallName') || `rancher-${textOf(config, 'clusterId')}`;
}

/** The driver finds its firewall by label. Without a cluster id it makes one up, which may be any. */
function existingFirewall(config: Config, { firewalls = [] }: Catalogue): Firewall | undefined {
  const id = textOf(config, 'clusterId');
  return firewalls.find(
    ({ name, labels }) =>
      labels['managed-by'] === 'rancher-machine' && (id ? labels.cluster === id : name === nameOf(config)),
  );
}

/** Another firewall, which has the name that the driver wants for its new one. */
export function namesakeOfZsysFirewall(config: Config, catalogue: Catalogue): Firewall | undefined {
  return existingFirewall(config, catalogue)
    ? undefined
    : catalogue.firewalls?.find(({ name }) => name === nameOf(config));
}

/**
 * The firewall that zsys attaches for `createFirewall`, as the cluster's nodes meet it. The driver adds each node's
 * IPv4 address to the rules between nodes, so those count as open here, though they are not open to everyone.
 */
export function zsysFirewallOf(config: Config, catalogue: Catalogue): Firewall {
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
  const hasRules = isOn(config, 'autoCreateFirewallRules') || !catalogue.firewalls;
  const firewall = existingFirewall(config, catalogue) ?? {
    id: '',
    name: nameOf(config),
    labels: {},
    inbound: hasRules ? automatic : [],
    outbound: [],
    selectors: [],
    serverCount: 0,
  };
  return { ...firewall, inbound: [...firewall.inbound, ...betweenNodes] };
}
