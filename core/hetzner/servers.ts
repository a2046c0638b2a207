import type { Resource } from './catalogue';
import { number, object, objects, text, valueAt, type Json } from '../common/json';
import { PAGE_SIZE, readAllPages, type Get } from './paging';

export interface Server extends Resource {
  status: string;
  /** Milliseconds since 1970. */
  createdAt: number;
  type: string;
  location: string;
  ipv4: string;
  /** The server's /64. */
  ipv6: string;
  privateAddresses: string[];
  networkIds: string[];
  firewallIds: string[];

  labels: ReadonlyMap<string, string>;
  /** Before VAT and without IPv4. A server brings its own, since the catalogue forgets retired types. */
  monthlyPrice?: number;
}

export interface Target {
  serverId: string;
  /** One for each of the balancer's services. */
  checks: { port: number; status: string }[];
}

/** A load balancer with the servers that it reaches now, directly or by a selector. */
export interface Balancer extends Resource {
  targets: Target[];
}

export function labelsIn(row: Json): ReadonlyMap<string, string> {
  return new Map(Object.entries(object(row.labels)).map(([key, value]) => [key, text(value)]));
}

export function readServer(row: Json): Server {
  const location = text(valueAt(row, 'location.name'));
  const price = objects(valueAt(row, 'server_type.prices')).find((each) => each.location === location);
  return {
    id: text(row.id),
    name: text(row.name),
    status: text(row.status),
    createdAt: Date.parse(text(row.created)),
    type: text(valueAt(row, 'server_type.name')),
    location,
    ipv4: text(valueAt(row, 'public_net.ipv4.ip')),
    ipv6: text(valueAt(row, 'public_net.ipv6.ip')),
    privateAddresses: objects(row.private_net).map(({ ip }) => text(ip)),
    networkIds: objects(row.private_net).map(({ network }) => text(network)),
    firewallIds: objects(valueAt(row, 'public_net.firewalls')).map(({ id }) => text(id)),

    labels: labelsIn(row),
    monthlyPrice: number(valueAt(price, 'price_monthly.net')),
  };
}

function readTarget(row: Json): Target {
  return {
    serverId: text(valueAt(row, 'server.id')),
    checks: objects(row.health_status).map((check) => ({
      port: number(check.listen_port) ?? 0,
      status: text(check.status),
    })),
  };
}

export function readBalancer(row: Json): Balancer {
  const targets = objects(row.targets)
    .flatMap((target) => (target.type === 'label_selector' ? objects(target.targets) : [target]))
    .map(readTarget)
    .filter(({ serverId }) => serverId);
  // Two selectors can both reach one server.
  const distinct = new Map(targets.map((target) => [target.serverId, target]));
  return { id: text(row.id), name: text(row.name), targets: [...distinct.values()] };
}

/** All of a project's, because Hetzner cannot search by the start of a name. `expected` saves a round trip. */
export async function loadServers(get: Get, expected: number): Promise<Server[]> {
  const expectedPages = Math.floor(expected / PAGE_SIZE) + 1;
  return (await readAllPages(get, 'servers', { expectedPages })).map(readServer);
}

export async function loadBalancers(get: Get): Promise<Balancer[]> {
  return (await readAllPages(get, 'load_balancers')).map(readBalancer);
}
