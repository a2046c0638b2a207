import type * as Catalogue from './catalogue';
import { array, number, object, objects, text, type Json } from '../common/json';

function resource(row: Json): Catalogue.Resource {
  return { id: text(row.id), name: text(row.name) };
}

function endsAt(row: Json): number | undefined {
  return Date.parse(text(object(row.deprecation).unavailable_after)) || undefined;
}

function monthlyPrice(row: Json | undefined): number | undefined {
  return number(object(row?.price_monthly).net);
}

function selectorOf(row: Json): string {
  return text(object(row.label_selector).selector);
}

function bySelector(rows: unknown): Json[] {
  return objects(rows).filter((row) => row.type === 'label_selector');
}

export function readLocation(row: Json): Catalogue.Location {
  return { ...resource(row), city: text(row.city), country: text(row.country), zone: text(row.network_zone) };
}

export function readServerType(row: Json): Catalogue.ServerType {
  return {
    ...resource(row),
    cores: number(row.cores) ?? 0,
    memoryGb: number(row.memory) ?? 0,
    diskGb: number(row.disk) ?? 0,
    architecture: text(row.architecture),
    dedicated: row.cpu_type === 'dedicated',
    // Prices outlive a retirement, so only `locations` says where a type is sold.
    offers: objects(row.locations).map((location) => ({
      location: text(location.name),
      inStock: location.available !== false,
      endsAt: endsAt(location) ?? endsAt(row),
      monthlyPrice: monthlyPrice(objects(row.prices).find((price) => price.location === location.name)),
    })),
  };
}

export function readImage(row: Json): Catalogue.Image {
  return {
    ...resource(row),
    type: text(row.type),
    description: text(row.description),
    architecture: text(row.architecture),
    diskGb: number(row.disk_size) ?? 0,
    available: row.status !== 'creating' && row.status !== 'unavailable',
    osFlavor: text(row.os_flavor),
    osVersion: text(row.os_version),
    endsAt: endsAt(row),
  };
}

export function readNetwork(row: Json): Catalogue.Network {
  return {
    ...resource(row),
    labels: object(row.labels),
    range: text(row.ip_range),
    subnets: objects(row.subnets).map((subnet) => text(subnet.ip_range)),
    zones: objects(row.subnets)
      .filter((subnet) => subnet.type !== 'vswitch')
      .map((subnet) => text(subnet.network_zone)),
    hasDefaultRoute: objects(row.routes).some((route) => route.destination === '0.0.0.0/0'),
    attachedCount: array(row.servers).length + array(row.load_balancers).length,
  };
}

function readRule(rule: Json): Catalogue.FirewallRule {
  // A port is "22", "80-85", "any" or null.
  const [first, last = first] = text(rule.port).split('-');
  return {
    protocol: text(rule.protocol),
    firstPort: number(first) ?? 1,
    lastPort: number(last) ?? 65535,
    peers: array(rule.direction === 'in' ? rule.source_ips : rule.destination_ips).map(text),
  };
}

export function readFirewall(row: Json): Catalogue.Firewall {
  const rulesFor = (direction: string): Catalogue.FirewallRule[] =>
    objects(row.rules)
      .filter((rule) => rule.direction === direction)
      .map(readRule);
  return {
    ...resource(row),
    labels: object(row.labels),
    inbound: rulesFor('in'),
    outbound: rulesFor('out'),
    selectors: bySelector(row.applied_to).map(selectorOf),
    serverCount: objects(row.applied_to).filter(({ type }) => type === 'server').length,
  };
}

export function readSshKey(row: Json): Catalogue.SshKey {
  return { ...resource(row), publicKey: text(row.public_key).trim() };
}

export function readPlacementGroup(row: Json): Catalogue.PlacementGroup {
  return {
    ...resource(row),
    serverIds: array(row.servers).map(text),
    labels: object(row.labels),
  };
}

export function readLoadBalancer(row: Json): Catalogue.LoadBalancer {
  return {
    ...resource(row),
    zone: text(object(row.location).network_zone),
    networkIds: objects(row.private_net).map((net) => text(net.network)),
    targets: bySelector(row.targets).map((target) => ({
      selector: selectorOf(target),
      usesPrivateIp: target.use_private_ip === true,
    })),
  };
}

function attachment(row: Json, holder: unknown): Catalogue.Attachment {
  return { ...resource(row), location: text(object(row.location).name), inUse: Boolean(holder) };
}

export function readVolume(row: Json): Catalogue.Volume {
  return { ...attachment(row, row.assignee ?? row.server), sizeGb: number(row.size) ?? 0 };
}

export function readPrimaryIp(row: Json): Catalogue.PrimaryIp {
  return { ...attachment(row, row.assignee_id), ip: text(row.ip), family: text(row.type) };
}

function prices(row: Json | undefined): Catalogue.Prices {
  return objects(row?.prices).map((price) => ({
    location: text(price.location),
    monthlyPrice: monthlyPrice(price),
  }));
}

export function readPricing(pricing: Json): Catalogue.Pricing {
  const typesIn = (rows: unknown): Catalogue.Pricing['serverTypes'] =>
    objects(rows).map((row) => ({ name: text(row.name), prices: prices(row) }));
  const ipv4 = objects(pricing.primary_ips).find((row) => row.type === 'ipv4');
  return {
    currency: text(pricing.currency),
    ipv4: prices(ipv4),
    serverTypes: typesIn(pricing.server_types),
    balancerTypes: typesIn(pricing.load_balancer_types),
    volume: number(object(object(pricing.volume).price_per_gb_month).net),
  };
}
