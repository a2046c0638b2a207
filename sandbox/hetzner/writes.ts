import { firewall } from './firewalls';
import { network } from './networks';
import { errorReply, type Reply } from './replies';
import type { Firewall, FirewallRule, Network, Project } from './types';

interface Sent {
  name?: string;
  labels?: Record<string, string>;
  ip_range?: string;
  subnets?: Network['subnets'];
  rules?: Partial<FirewallRule>[];
}

const FIRST_ID = 880001;

function nextId({ networks, firewalls }: Project): number {
  return Math.max(FIRST_ID - 1, ...[...networks, ...firewalls].map(({ id }) => id)) + 1;
}

function newNetwork(id: number, { name = '', labels = {}, ip_range = '', subnets = [] }: Sent): Network {
  const gateway = ip_range.replace(/\d+\/\d+$/, '1');
  return {
    ...network(id, name, ip_range, null),
    labels,
    subnets: subnets.map((subnet) => ({ ...subnet, gateway })),
  };
}

function newFirewall(id: number, { name = '', labels = {}, rules = [] }: Sent): Firewall {
  const filled = rules.map((rule) => ({
    direction: '',
    protocol: '',
    port: null,
    source_ips: [],
    destination_ips: [],
    ...rule,
  }));
  return { ...firewall(id, name, filled), labels };
}

/** Answers a POST. Only networks and firewalls can be created. */
export function creationReply(project: Project, path: string, sent: Sent = {}): Reply {
  if (path !== 'networks' && path !== 'firewalls') return errorReply(405);
  if (!sent.name || (path === 'networks' && !sent.ip_range)) return errorReply(422, 'invalid_input');
  if (project[path].some(({ name }) => name === sent.name)) return errorReply(409, 'uniqueness_error');

  if (path === 'networks') {
    const created = newNetwork(nextId(project), sent);
    project.networks.push(created);
    return { status: 201, body: { network: created } };
  }
  const created = newFirewall(nextId(project), sent);
  project.firewalls.push(created);
  return { status: 201, body: { firewall: created, actions: [] } };
}
