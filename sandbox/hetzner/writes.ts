import { startAction } from './actions';
import { fingerprintOf, placementGroup } from './attachments';
import { firewall } from './firewalls';
import { requireValidLabels, type Labels } from './labels';
import { network } from './networks';
import { owned } from './owned';
import { invalid, Refusal, refuse, requireFreeName } from './refusal';
import { errorReply, type Reply } from './replies';
import { applyFirewall, createServer, deleteServer } from './server-lifecycle';
import type { SentServer } from './server-order';
import type { Firewall, FirewallRule, Named, Network, PlacementGroup, Project, SshKey } from './types';

interface Sent extends SentServer {
  ip_range?: string;
  subnets?: Network['subnets'];
  rules?: Partial<FirewallRule>[];
  apply_to?: { server: { id: number } }[];
  public_key?: string;
}

/** Ids are never used twice. */
const lastIds = new WeakMap<Project, number>();

function identityIn(project: Project, rows: Named[], sent: Sent): Named & { labels: Labels } {
  const [name, labels] = [requireFreeName(rows, sent.name), requireValidLabels(sent.labels)];
  const id = (lastIds.get(project) ?? 880000) + 1;
  lastIds.set(project, id);
  return { id, name, labels };
}

function added<Row>(rows: Row[], row: Row): Row {
  rows.push(row);
  return row;
}

function subnetsOf(range: string, sent: Network['subnets']): Network['subnets'] {
  return sent.map((subnet) => ({ ...subnet, gateway: range.replace(/\d+\/\d+$/, '1') }));
}

function addNetwork(project: Project, { ip_range, subnets = [], ...sent }: Sent): Network {
  if (!ip_range) invalid('the range is missing');
  const { id, name, labels } = identityIn(project, project.networks, sent);
  return added(project.networks, {
    ...network(id, name, ip_range, null),
    labels,
    subnets: subnetsOf(ip_range, subnets),
  });
}

function rulesOf({ rules = [] }: Sent): FirewallRule[] {
  return rules.map((rule) => ({
    direction: '',
    protocol: '',
    port: null,
    source_ips: [],
    destination_ips: [],
    ...rule,
  }));
}

function addFirewall(project: Project, sent: Sent): Firewall {
  const { id, name, labels } = identityIn(project, project.firewalls, sent);
  return added(project.firewalls, { ...firewall(id, name, rulesOf(sent)), labels });
}

function addSshKey(project: Project, { public_key = '', ...sent }: Sent): SshKey {
  const blob = /\bAAAA\S+/.exec(public_key)?.[0] ?? invalid('the public key is malformed');
  const fingerprint = fingerprintOf(Buffer.from(blob, 'base64'));
  if (project.ssh_keys.some((key) => key.fingerprint === fingerprint)) {
    refuse(409, 'uniqueness_error', 'the key is in the project already');
  }
  const { id, name, labels } = identityIn(project, project.ssh_keys, sent);
  return added(project.ssh_keys, { ...owned(id, name), labels, fingerprint, public_key });
}

function addPlacementGroup(project: Project, sent: Sent): PlacementGroup {
  const { id, name, labels } = identityIn(project, project.placement_groups, sent);
  return added(project.placement_groups, { ...placementGroup(id, name, 0), labels });
}

/** The actions with which a driver applies a firewall, and `hcloud` fills a network or a firewall. */
function act(project: Project, path: string, sent: Sent): object | undefined {
  const [list, id, , command = ''] = path.split('/');
  const isMeant = (row: Named): boolean => String(row.id) === id;
  if (list === 'firewalls' && command === 'apply_to_resources')
    return { actions: sent.apply_to?.map(({ server }) => applyFirewall(project, Number(id), server.id)) };

  const [ownFirewall, ownNetwork] = [project.firewalls.find(isMeant), project.networks.find(isMeant)];
  if (list === 'firewalls' && ownFirewall && command === 'set_rules') {
    ownFirewall.rules = rulesOf(sent);
    return { actions: [startAction(project, command, ownFirewall.id, undefined, 'firewall')] };
  }
  if (list !== 'networks' || !ownNetwork) return undefined;
  if (command === 'add_subnet')
    ownNetwork.subnets.push(...subnetsOf(ownNetwork.ip_range, [sent as Network['subnets'][0]]));
  else if (command === 'add_route') ownNetwork.routes.push(sent as Network['routes'][0]);
  else return undefined;
  return { action: startAction(project, command, ownNetwork.id, undefined, 'network') };
}

function post(project: Project, path: string, sent: Sent, failure?: string): Reply {
  const created = (body: object): Reply => ({ status: 201, body });
  if (path === 'networks') return created({ network: addNetwork(project, sent) });
  if (path === 'firewalls') return created({ firewall: addFirewall(project, sent), actions: [] });
  if (path === 'ssh_keys') return created({ ssh_key: addSshKey(project, sent) });
  if (path === 'placement_groups') return created({ placement_group: addPlacementGroup(project, sent) });
  if (path === 'servers') return created(createServer(project, sent, failure));
  const body = act(project, path, sent);
  return body ? created(body) : errorReply(405);
}

function remove(project: Project, path: string): Reply {
  const [list, id] = path.split('/');
  const isMeant = (row: Named): boolean => String(row.id) === id;
  if (list === 'servers') {
    const server = project.servers.find(isMeant);
    return server ? { status: 200, body: deleteServer(project, server) } : errorReply(404);
  }
  if (list !== 'ssh_keys' && list !== 'placement_groups') return errorReply(405);
  const at = project[list].findIndex(isMeant);
  if (at < 0) return errorReply(404);
  project[list].splice(at, 1);
  return { status: 204, body: {} };
}

/** Answers the writes of the forms and of `hcloud`, and those with which a driver creates and removes a server. */
export function writeReply(
  project: Project,
  method: string,
  path: string,
  sent: Sent = {},
  failure?: string,
): Reply {
  try {
    if (method === 'POST') return post(project, path, sent, failure);
    return method === 'DELETE' ? remove(project, path) : errorReply(405);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return errorReply(error.status, error.code, error.message);
  }
}
