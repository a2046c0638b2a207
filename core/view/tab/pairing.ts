import { appliedLabels } from '../../labels/grammar';
import type { Server } from '../../hetzner/servers';
import type { Cluster } from '../../model/cluster';
import type { Machine, Neighbours } from '../../model/machine';
import { isNamedAfterCluster, isNamedAfterPool, serverNameOf } from '../../model/server-names';
import { poolsOf } from '../../model/spec';
import { CLUSTER_LABEL } from '../../recipe';

/** For this long, a machine may lack its server, and a server may be ahead of the page's list of machines. */
const CREATION_MS = 15 * 60_000;

export interface Pair {
  machine: Machine;
  server?: Server;
}

/** A server that looks like the cluster's, and has no machine. */
export interface Stray {
  server: Server;
  /** False where only the label points here, which people also put on servers of their own. */
  isNamedLikeMachine: boolean;
}

export function isNew({ createdAt }: { createdAt: number }, now: number): boolean {
  return now - createdAt < CREATION_MS;
}

/** A server's id settles it, even if the server has been renamed. Names are unique only within a project. */
export function pairUp(machines: readonly Machine[], serversOf: (pool: string) => readonly Server[]): Pair[] {
  return machines.map((machine) => {
    const name = serverNameOf(machine);
    const servers = serversOf(machine.pool);
    const byId = servers.find(({ id }) => id === machine.serverId);
    return { machine, server: byId ?? servers.find((server) => server.name === name) };
  });
}

/**
 * The values that the cluster's label has, which need not be its name. The servers count too, since zsys sets the
 * label itself and a config may be unreadable.
 */
export function ownLabelsOf(pools: Cluster['pools'], pairs: readonly Pair[]): string[] {
  return [
    ...pools.map(({ config }) => config && appliedLabels(config, 'rke2')),
    ...pairs.map(({ server }) => server?.labels),
  ].flatMap((labels) => labels?.get(CLUSTER_LABEL) ?? []);
}

/** What is being created or deleted is left to finish. */
export function isSettled(server: Server, now: number): boolean {
  return !['initializing', 'deleting'].includes(server.status) && !isNew(server, now);
}

export function straysOf(
  servers: readonly Server[],
  { name, spec }: Cluster,
  machines: readonly Machine[],
  neighbours: Neighbours,
  ownLabels: readonly string[],
  now: number,
): Stray[] {
  const all = [...machines, ...neighbours.machines];
  const takenNames = new Set(all.map(serverNameOf));
  const takenIds = new Set(all.map(({ serverId }) => serverId));
  const isOfOwnPool = (server: Server): boolean =>
    poolsOf(spec).some((pool) => isNamedAfterPool(server.name, name, pool.name ?? ''));
  const isNeighbours = (server: Server): boolean =>
    neighbours.pools.some(
      ({ cluster, pool }) =>
        isNamedAfterPool(server.name, cluster, pool) ||
        (isNamedAfterCluster(server.name, cluster) && !isOfOwnPool(server)),
    );

  return servers.flatMap((server): Stray[] => {
    if (takenNames.has(server.name) || takenIds.has(server.id)) return [];
    if (!isSettled(server, now)) return [];
    const label = server.labels.get(CLUSTER_LABEL);
    const isNamedLikeMachine = isNamedAfterCluster(server.name, name) || isOfOwnPool(server);
    const isOurs =
      label === name || (isNamedLikeMachine && (label === undefined || ownLabels.includes(label)));
    return isOurs && !isNeighbours(server) ? [{ server, isNamedLikeMachine }] : [];
  });
}
