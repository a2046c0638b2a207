import { location } from './locations';
import { owned } from './owned';
import { priceWithTraffic } from './prices';
import type { LoadBalancer } from './types';

/** With a network, the balancer reaches its targets by their private addresses. */
export function loadBalancer(id: number, name: string, selector: string, network?: number): LoadBalancer {
  const use_private_ip = network !== undefined;

  return {
    ...owned(id, name),
    location: location('fsn1'),
    targets: [{ type: 'label_selector', label_selector: { selector }, use_private_ip, targets: [] }],
    private_net: use_private_ip ? [{ network, ip: '10.0.0.2' }] : [],
    public_net: {
      enabled: true,
      ipv4: { id, ip: `198.51.100.${id % 250}`, dns_ptr: null, blocked: false },
      ipv6: { id: null, ip: null, dns_ptr: null, blocked: false },
    },
    load_balancer_type: {
      id: 1,
      name: 'lb11',
      description: 'LB11',
      max_connections: 10000,
      max_services: 5,
      max_targets: 25,
      max_assigned_certificates: 10,
      deprecation: null,
      prices: [priceWithTraffic('fsn1', 6)],
    },
    algorithm: { type: 'round_robin' },
    services: [],
    protection: { delete: false },
    outgoing_traffic: null,
    ingoing_traffic: null,
    included_traffic: 0,
  };
}

export function makeLoadBalancers(): LoadBalancer[] {
  return [
    loadBalancer(8001, 'ingress', 'lb=ingress'),
    loadBalancer(8002, 'internal-api', 'role=control-plane,env in (prod,staging)', 4001),
  ];
}
