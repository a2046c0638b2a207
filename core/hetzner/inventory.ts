import { number, objects, text, valueAt, type Json } from '../common/json';
import type { Catalogue, Resource } from './catalogue';
import { readAllPages, type Get } from './paging';
import { readLoadBalancer, readVolume } from './replies';
import { labelsIn, readBalancer, readServer, type Balancer, type Server } from './servers';

// All that a project is billed for. Only the command reads this much.

/** 50,000 rows, which take under a third of the requests that a project has in an hour. */
const MAX_PAGES = 1000;

export interface Billed extends Resource {
  labels: ReadonlyMap<string, string>;
  /** Milliseconds since 1970. */
  createdAt: number;
  location: string;
  /** The servers that it is attached to, or sends requests to. */
  serverIds: string[];
}

export interface BilledVolume extends Billed {
  sizeGb: number;
}

export interface BilledBalancer extends Billed, Balancer {
  type: string;
  monthlyPrice?: number;
  /** It sends requests to addresses too, such as those of dedicated servers. */
  hasAddressTargets: boolean;
}

/** A list that is absent is unknown. */
export interface Inventory {
  servers?: Server[];
  volumes?: BilledVolume[];
  balancers?: BilledBalancer[];
}

function readBilled(row: Json): Omit<Billed, 'serverIds'> {
  const location = text(valueAt(row, 'location.name'));
  return {
    id: text(row.id),
    name: text(row.name),
    labels: labelsIn(row),
    createdAt: Date.parse(text(row.created)),
    location,
  };
}

function readBilledVolume(row: Json): BilledVolume {
  const serverId = text(valueAt(row, 'assignee.id') ?? row.server);
  return { ...readBilled(row), serverIds: serverId ? [serverId] : [], sizeGb: number(row.size) ?? 0 };
}

function readBilledBalancer(row: Json): BilledBalancer {
  const [billed, { targets }] = [readBilled(row), readBalancer(row)];
  const price = objects(valueAt(row, 'load_balancer_type.prices')).find(
    ({ location }) => location === billed.location,
  );
  return {
    ...billed,
    targets,
    serverIds: targets.map(({ serverId }) => serverId),
    type: text(valueAt(row, 'load_balancer_type.name')),
    monthlyPrice: number(valueAt(price, 'price_monthly.net')),
    hasAddressTargets: objects(row.targets).some(({ type }) => type === 'ip'),
  };
}

/** Each resolves to its part of the inventory, and to the catalogue's list that has the same rows. */
export const INVENTORY_SOURCES = {
  async servers(get: Get): Promise<[Inventory, Catalogue]> {
    return [{ servers: (await readAllPages(get, 'servers', { maxPages: MAX_PAGES })).map(readServer) }, {}];
  },
  async volumes(get: Get): Promise<[Inventory, Catalogue]> {
    const rows = await readAllPages(get, 'volumes', { maxPages: MAX_PAGES });
    return [{ volumes: rows.map(readBilledVolume) }, { volumes: rows.map(readVolume) }];
  },
  async loadBalancers(get: Get): Promise<[Inventory, Catalogue]> {
    const rows = await readAllPages(get, 'load_balancers', { maxPages: MAX_PAGES });
    return [{ balancers: rows.map(readBilledBalancer) }, { loadBalancers: rows.map(readLoadBalancer) }];
  },
};

/** Tells each placement group who its members are, if the list of servers has all of them. */
export function withMembers(catalogue: Catalogue, servers: readonly Server[]): Catalogue {
  const byId = new Map(servers.map((server) => [server.id, server]));
  const placementGroups = catalogue.placementGroups?.map((group) => {
    const members = group.serverIds.flatMap((id) => byId.get(id) ?? []);
    return members.length === group.serverIds.length ? { ...group, members } : group;
  });
  return placementGroups ? { ...catalogue, placementGroups } : catalogue;
}
