import { startAction } from './actions';
import { inDays } from './dates';
import { readOrder, type SentServer } from './server-order';
import { addServer } from './servers';
import type { Named, PrimaryIp, Project, Server, Volume } from './types';

function assignVolume(volume: Volume, server: number | null): void {
  Object.assign(volume, { server, assignee: server && { id: server, type: 'server' } });
}

function assignAddress(address: PrimaryIp, server: number | null): void {
  Object.assign(address, { assignee_id: server, assignee_type: server ? 'server' : 'unassigned' });
}

function idsOf(rows: Named[]): string[] {
  return rows.map(({ id }) => String(id));
}

function release(project: Project, { id }: Server): void {
  project.servers = project.servers.filter((server) => server.id !== id);
  for (const holder of [...project.networks, ...project.placement_groups]) {
    holder.servers = holder.servers.filter((member) => member !== id);
  }
  for (const firewall of project.firewalls) {
    firewall.applied_to = firewall.applied_to.filter(({ server }) => server?.id !== id);
  }
  for (const target of project.load_balancers.flatMap(({ targets }) => targets)) {
    if ('targets' in target) target.targets = target.targets.filter(({ server }) => server.id !== id);
  }
  for (const volume of project.volumes) if (volume.server === id) assignVolume(volume, null);
  for (const address of project.primary_ips) if (address.assignee_id === id) assignAddress(address, null);
}

/** With a `failure`, the order is accepted, but its action fails and the server is gone again. */
export function createServer(project: Project, sent: SentServer, failure?: string): object {
  const { type, location, image, networks, firewalls, volumes, primaryIps, group, ...order } = readOrder(
    project,
    sent,
  );
  const server = addServer(project, {
    ...order,
    type: type.name,
    location: location.name,
    networks: idsOf(networks),
    firewalls: idsOf(firewalls),
  });
  const { id } = server;
  Object.assign(server, { created: inDays(0), image, placement_group: group ?? null });
  server.volumes = volumes.map((volume) => volume.id);

  for (const holder of [...networks, ...(group ? [group] : [])]) holder.servers.push(id);
  for (const firewall of firewalls) firewall.applied_to.push({ type: 'server', server: { id } });
  for (const volume of volumes) assignVolume(volume, id);
  for (const address of primaryIps) {
    assignAddress(address, id);
    Object.assign(server.public_net[address.type] ?? {}, { id: address.id, ip: address.ip });
  }
  if (failure) release(project, server);

  return {
    server: { ...server, status: 'initializing' },
    action: startAction(project, 'create_server', id, failure),
    next_actions: failure ? [] : [startAction(project, 'start_server', id)],
    root_password: null,
  };
}

export function deleteServer(project: Project, server: Server): object {
  release(project, server);
  return { action: startAction(project, 'delete_server', server.id) };
}

export function applyFirewall(project: Project, firewallId: number, serverId: number): object {
  project.firewalls
    .find(({ id }) => id === firewallId)
    ?.applied_to.push({ type: 'server', server: { id: serverId } });
  project.servers
    .find(({ id }) => id === serverId)
    ?.public_net.firewalls.push({ id: firewallId, status: 'applied' });
  return startAction(project, 'apply_firewall', serverId);
}
