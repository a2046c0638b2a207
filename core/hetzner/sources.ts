import type { ListName, Lists } from './catalogue';
import { HetznerError } from './errors';
import { object, type Json } from '../common/json';
import { readAllPages, type Get } from './paging';
import * as replies from './replies';

interface Source<List> {
  /** What messages call the list. */
  title: string;
  load(get: Get): Promise<List>;
}

function paged<Row>(
  title: string,
  resource: string,
  read: (row: Json) => Row,
  filter?: string,
): Source<Row[]> {
  return { title, load: async (get) => (await readAllPages(get, resource, { filter })).map(read) };
}

function images(title: string, types: string): Source<Lists['systemImages']> {
  return paged(title, 'images', replies.readImage, `${types}&include_deprecated=true`);
}

/** In the order of asking: what makes the form usable comes first. */
export const SOURCES: { [Name in ListName]: Source<Lists[Name]> } = {
  locations: paged('locations', 'locations', replies.readLocation),
  serverTypes: paged('server types', 'server_types', replies.readServerType),
  systemImages: images('images', 'type=system'),
  pricing: {
    title: 'prices',
    async load(get) {
      const pricing = replies.readPricing(object((await get('pricing')).pricing));
      if (!pricing.currency) throw new HetznerError('unexpected');
      return pricing;
    },
  },
  networks: paged('networks', 'networks', replies.readNetwork),
  firewalls: paged('firewalls', 'firewalls', replies.readFirewall),
  sshKeys: paged('SSH keys', 'ssh_keys', replies.readSshKey),
  placementGroups: paged('placement groups', 'placement_groups', replies.readPlacementGroup),
  otherImages: images('snapshots', 'type=snapshot&type=backup&type=app'),
  loadBalancers: paged('load balancers', 'load_balancers', replies.readLoadBalancer),
  volumes: paged('volumes', 'volumes', replies.readVolume),
  primaryIps: paged('primary IPs', 'primary_ips', replies.readPrimaryIp),
};

export const LIST_NAMES = Object.keys(SOURCES) as ListName[];

/** The lists without which no server can be picked. */
export const ESSENTIAL_LISTS: readonly ListName[] = ['locations', 'serverTypes', 'systemImages'];
