// Reads the body of POST /servers, and refuses it for each reason that Hetzner is known to.
import { parseCIDR } from 'ipaddr.js';
import { requireValidLabels, type Labels } from './labels';
import { invalid, refuse, requireFreeName } from './refusal';
import type * as Api from './types';

/** Hetzner's own client sends an id as a number, although the OpenAPI document has a string. */
type Reference = string | number;

export interface SentServer {
  name?: string;
  server_type?: Reference;
  location?: Reference;
  image?: Reference;
  ssh_keys?: Reference[];
  networks?: number[];
  firewalls?: { firewall: number }[];
  volumes?: number[];
  placement_group?: number;
  public_net?: { enable_ipv4?: boolean; enable_ipv6?: boolean; ipv4?: number | null; ipv6?: number | null };
  user_data?: string;
  labels?: Labels;
}

export interface ServerOrder {
  name: string;
  type: Api.ServerType;
  location: Api.Location;
  image: Api.Image;
  labels: Labels;
  networks: Api.Network[];
  firewalls: Api.Firewall[];
  volumes: Api.Volume[];
  primaryIps: Api.PrimaryIp[];
  group?: Api.PlacementGroup;
  hasIpv4: boolean;
  hasIpv6: boolean;
}

const MOST = { userDataBytes: 32768, networks: 3, firewalls: 5, volumes: 16, inGroup: 10, inNetwork: 100 };

function isCalled(row: { id: number; name: string | null }, reference?: Reference): boolean {
  return String(row.id) === String(reference) || row.name === reference;
}

function find<Row extends Api.Named>(rows: Row[], reference: Reference | undefined, noun: string): Row {
  return rows.find((row) => isCalled(row, reference)) ?? refuse(404, 'not_found', `${noun} not found`);
}

function isPast(deprecation: Api.Deprecation | null): boolean {
  return deprecation !== null && Date.parse(deprecation.unavailable_after) < Date.now();
}

function limit(count: number, most: number, what: string): void {
  if (count > most) refuse(403, 'resource_limit_exceeded', `too many ${what}`);
}

/** Without a location, the first that has the type is taken. */
function locationFor({ locations }: Api.Project, type: Api.ServerType, sent?: Reference): Api.Location {
  const location = find(
    locations,
    sent ?? type.locations.find(({ available }) => available)?.id ?? 1,
    'location',
  );
  const offer = type.locations.find(({ id }) => id === location.id);
  if (!offer || isPast(offer.deprecation)) invalid('the server type is not offered in this location');
  if (!offer.available) refuse(412, 'resource_unavailable', 'the server type is out of stock');
  return location;
}

function imageFor({ images }: Api.Project, type: Api.ServerType, sent?: Reference): Api.Image {
  const image = images.find((row) => isCalled(row, sent) && row.architecture === type.architecture);
  if (!image) invalid("there is no such image for the server type's architecture");
  if (isPast(image.deprecation) || image.status !== 'available') invalid('the image is not available');
  if (image.disk_size > type.disk) refuse(422, 'service_error', "the image is larger than the server's disk");
  return image;
}

function overlap(a: Api.Network, b: Api.Network): boolean {
  const [[first, firstBits], [second, secondBits]] = [parseCIDR(a.ip_range), parseCIDR(b.ip_range)];
  return first.match(second, Math.min(firstBits, secondBits));
}

function networksFor(project: Api.Project, location: Api.Location, ids: number[] = []): Api.Network[] {
  const networks = ids.map((id) => find(project.networks, id, 'network'));
  limit(networks.length, MOST.networks, 'networks');
  for (const [at, network] of networks.entries()) {
    if (
      !network.subnets.some(
        ({ type, network_zone }) => type !== 'vswitch' && network_zone === location.network_zone,
      )
    ) {
      refuse(422, 'no_subnet_available', "the network has no subnet in the location's zone");
    }
    if (networks.slice(0, at).some((earlier) => overlap(earlier, network))) {
      refuse(422, 'networks_overlap', 'the networks overlap');
    }
    limit(
      network.servers.length + network.load_balancers.length + 1,
      MOST.inNetwork,
      'resources in the network',
    );
  }
  return networks;
}

function firewallsFor(
  project: Api.Project,
  isPublic: boolean,
  sent: SentServer['firewalls'] = [],
): Api.Firewall[] {
  const firewalls = sent.map(({ firewall }) => find(project.firewalls, firewall, 'firewall'));
  limit(firewalls.length, MOST.firewalls, 'firewalls');
  if (firewalls.length > 0 && !isPublic) {
    refuse(422, 'private_net_only_server', 'a firewall needs a public address');
  }
  return firewalls;
}

function volumesFor(project: Api.Project, location: Api.Location, ids: number[] = []): Api.Volume[] {
  const volumes = ids.map((id) => find(project.volumes, id, 'volume'));
  limit(volumes.length, MOST.volumes, 'volumes');
  for (const volume of volumes) {
    if (volume.location.id !== location.id) invalid('the volume is in another location');
    if (volume.assignee) refuse(422, 'volume_already_attached', 'the volume is attached');
  }
  return volumes;
}

function primaryIpsFor(
  project: Api.Project,
  location: Api.Location,
  sent: SentServer['public_net'],
): Api.PrimaryIp[] {
  return (['ipv4', 'ipv6'] as const).flatMap((family) => {
    if (!sent?.[family]) return [];
    const address = find(project.primary_ips, sent[family], 'primary IP');
    if (address.type !== family) refuse(412, 'primary_ip_version_mismatch', `the address is no ${family}`);
    if (address.assignee_id !== null) refuse(422, 'primary_ip_assigned', 'the address is assigned');
    if (address.location.id !== location.id) {
      refuse(422, 'primary_ip_location_mismatch', 'the address is in another location');
    }
    return [address];
  });
}

function groupFor(project: Api.Project, id?: number): Api.PlacementGroup | undefined {
  const group = id ? find(project.placement_groups, id, 'placement group') : undefined;
  if (group) limit(group.servers.length + 1, MOST.inGroup, 'servers in the placement group');
  return group;
}

export function readOrder(project: Api.Project, sent: SentServer): ServerOrder {
  const name = requireFreeName(project.servers, sent.name);
  if (!name.split('.').every((part) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(part))) {
    invalid('the name is no hostname');
  }
  const labels = requireValidLabels(sent.labels);
  if (Object.keys(labels).some((key) => key.includes('hetzner.cloud'))) invalid('a label is reserved');
  if (Buffer.byteLength(sent.user_data ?? '') > MOST.userDataBytes) invalid('the user data is too long');
  for (const key of sent.ssh_keys ?? []) find(project.ssh_keys, key, 'SSH key');

  const type = find(project.server_types, sent.server_type, 'server type');
  const location = locationFor(project, type, sent.location);
  const { enable_ipv4: hasIpv4 = true, enable_ipv6: hasIpv6 = true } = sent.public_net ?? {};
  return {
    name,
    type,
    location,
    labels,
    hasIpv4,
    hasIpv6,
    image: imageFor(project, type, sent.image),
    networks: networksFor(project, location, sent.networks),
    firewalls: firewallsFor(project, hasIpv4 || hasIpv6, sent.firewalls),
    volumes: volumesFor(project, location, sent.volumes),
    primaryIps: primaryIpsFor(project, location, sent.public_net),
    group: groupFor(project, sent.placement_group),
  };
}
