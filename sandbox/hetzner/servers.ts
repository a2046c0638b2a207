import { inDays } from './dates';
import { selects } from './labels';
import { location, type LocationName } from './locations';
import { owned } from './owned';
import type { Named, Project, Server, ServerTarget } from './types';

/** Networks and firewalls are ids or names. */
export interface Order {
  name: string;
  type?: string;
  location?: string;
  labels?: Record<string, string>;
  networks?: string[];
  firewalls?: string[];
  hasIpv4?: boolean;
  hasIpv6?: boolean;
}

/** Ids are unique across projects. */
let lastId = 70_000_000;

function idsOf(rows: Named[], references: string[] = []): number[] {
  return rows
    .filter(({ id, name }) => references.includes(name) || references.includes(`${id}`))
    .map(({ id }) => id);
}

export function healthyTarget({ id }: Named): ServerTarget {
  const health_status = [80, 443].map((listen_port) => ({ listen_port, status: 'healthy' }));
  return { type: 'server', server: { id, ip: '' }, health_status, use_private_ip: false };
}

function joinBalancers({ load_balancers }: Project, server: Server): void {
  for (const target of load_balancers.flatMap(({ targets }) => targets)) {
    if ('targets' in target && selects(target.label_selector.selector, server.labels)) {
      target.targets.push(healthyTarget(server));
    }
  }
}

/** Adds a server that has been running for a month. */
export function addServer(project: Project, order: Order): Server {
  const { name, type = 'cx23', labels = {}, hasIpv4 = true, hasIpv6 = true } = order;
  const server_type = project.server_types.find((each) => each.name === type);
  if (!server_type) throw new Error(`The fake Hetzner has no server type ${type}.`);
  const id = ++lastId;
  const number = project.servers.length + 8;
  const host = `${Math.floor(number / 250)}.${(number % 250) + 2}`;

  const server: Server = {
    ...owned(id, name),
    created: inDays(-30),
    labels,
    status: 'running',
    server_type,
    location: location((order.location ?? 'fsn1') as LocationName),
    public_net: {
      ipv4: hasIpv4 ? { id, ip: `198.18.${host}`, blocked: false, dns_ptr: '' } : null,
      ipv6: hasIpv6 ? { id, ip: `2001:db8:${number.toString(16)}::/64`, blocked: false, dns_ptr: [] } : null,
      floating_ips: [],
      firewalls: idsOf(project.firewalls, order.firewalls).map((each) => ({ id: each, status: 'applied' })),
    },
    private_net: idsOf(project.networks, order.networks).map((network, at) => ({
      network,
      ip: `10.${at}.${host}`,
    })),
    image: null,
    iso: null,
    rescue_enabled: false,
    locked: false,
    backup_window: null,
    outgoing_traffic: null,
    ingoing_traffic: null,
    included_traffic: null,
    protection: { delete: false, rebuild: false },
    primary_disk_size: server_type.disk,
  };
  project.servers.push(server);
  joinBalancers(project, server);
  return server;
}
