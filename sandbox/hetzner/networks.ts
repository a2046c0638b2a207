import { owned } from './owned';
import type { Network } from './types';

type Plan = [name: string, range: string, zone: string | null];

const NOTABLE: Plan[] = [
  ['k8s-net', '10.0.0.0/16', 'eu-central'],
  ['storage-net', '10.1.0.0/16', 'eu-central'],
  ['us-net', '10.2.0.0/16', 'us-east'],
  ['no-subnet', '10.3.0.0/16', null],
  ['overlaps-k8s-net', '10.0.128.0/17', 'eu-central'],
];

/** Without a zone the network has no subnet. */
export function network(id: number, ...[name, ip_range, zone]: Plan): Network {
  const gateway = ip_range.replace(/\d+\/\d+$/, '1');
  const subnet = ip_range.replace(/\d+$/, '24');

  return {
    ...owned(id, name),
    ip_range,
    subnets: zone ? [{ type: 'cloud', ip_range: subnet, network_zone: zone, gateway }] : [],
    routes: [],
    servers: [],
    load_balancers: [],
    protection: { delete: false },
    expose_routes_to_vswitch: false,
  };
}

function plainPlan(index: number): Plan {
  return [`net-${index + 1}`, `172.${16 + Math.floor(index / 256)}.${index % 256}.0/24`, 'eu-central'];
}

/** Ids from 4001. */
export function makeNetworks(count = NOTABLE.length): Network[] {
  return Array.from({ length: count }, (_, index) =>
    network(4001 + index, ...(NOTABLE[index] ?? plainPlan(index))),
  );
}
