import { makePlacementGroups, makePrimaryIps, makeSshKeys, makeVolumes, sshKey } from './attachments';
import { makeFirewalls } from './firewalls';
import { makePublicImages, makeSnapshots } from './images';
import { makeLoadBalancers } from './load-balancers';
import { location, LOCATION_NAMES } from './locations';
import { makeNetworks, network } from './networks';
import { makePricing } from './prices';
import { makeServerTypes } from './server-types';
import type { Project } from './types';

export interface ProjectOptions {
  snapshots?: number;
  networks?: number;
  currency?: string;
}

export const LARGE_PROJECT: ProjectOptions = { snapshots: 1000, networks: 500 };

/** A new account: the public catalogue and nothing of its own. */
export function makeEmptyProject(currency = 'EUR'): Project {
  const serverTypes = makeServerTypes();

  return {
    locations: LOCATION_NAMES.map(location),
    server_types: serverTypes,
    pricing: makePricing(serverTypes, currency),
    images: makePublicImages(),
    networks: [],
    firewalls: [],
    ssh_keys: [],
    placement_groups: [],
    load_balancers: [],
    volumes: [],
    primary_ips: [],
    servers: [],
    actions: [],
  };
}

/** Fresh objects on every call, so a test may change them freely. */
export function makeProject({ snapshots, networks, currency }: ProjectOptions = {}): Project {
  const empty = makeEmptyProject(currency);

  return {
    ...empty,
    images: [...empty.images, ...makeSnapshots(snapshots)],
    networks: makeNetworks(networks),
    firewalls: makeFirewalls(),
    ssh_keys: makeSshKeys(),
    placement_groups: makePlacementGroups(),
    load_balancers: makeLoadBalancers(),
    volumes: makeVolumes(),
    primary_ips: makePrimaryIps(),
  };
}

/** Shares no resource with `makeProject`, pays in dollars, and has an id wider than 32 bits. */
export function makeOtherProject(): Project {
  return {
    ...makeEmptyProject('USD'),
    networks: [network(2 ** 40, 'other-net', '192.168.0.0/16', 'eu-central')],
    ssh_keys: [sshKey(6501, 'other-key')],
  };
}
