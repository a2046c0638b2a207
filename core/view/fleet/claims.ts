import { grouped } from '../../common/groups';
import type { Server } from '../../hetzner/servers';
import type { Cluster } from '../../model/cluster';
import type { Machine } from '../../model/machine';
import { isCutShort, KEPT_LENGTH, serverNameOf } from '../../model/server-names';
import { CLUSTER_LABEL } from '../../recipe';
import { ownLabelsOf, straysOf, type Pair, type Stray } from '../tab/pairing';

// Shares a project's servers out among many clusters, in one pass over each.

export interface Claimant {
  cluster: Cluster;
  /** Absent where they are not known. */
  machines?: readonly Machine[];
}

export interface Claim {
  pairs: Pair[];
  strays: Stray[];
}

export interface Claims<Owner> {
  byCluster: Map<Owner, Claim>;
  /** Those that no machine has, and that fit no cluster by name or label. */
  unclaimed: Server[];
}

/** What a server's cluster may be called: its label, and its name up to each hyphen. A long one is known only by its start. */
function possibleOwnersOf({ name, labels }: Server): Set<string> {
  const starts = [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index));
  const names = [labels.get(CLUSTER_LABEL) ?? '', ...starts, isCutShort(name) ? name : ''];
  return new Set(names.filter(Boolean).map((each) => each.slice(0, KEPT_LENGTH)));
}

/** `allMachines` also has those whose cluster is not among the claimants. */
export function claimsOf<Owner extends Claimant>(
  owners: readonly Owner[],
  allMachines: readonly Machine[],
  servers: readonly Server[],
  now: number,
): Claims<Owner> {
  const [byId, byName] = (['id', 'name'] as const).map(
    (key) => new Map(servers.map((each) => [each[key], each])),
  );
  const serverOf = (machine: Machine): Server | undefined =>
    byId?.get(machine.serverId ?? '') ?? byName?.get(serverNameOf(machine));
  const paired = new Set(allMachines.map(serverOf));
  const ownersByName = grouped(owners, ({ cluster }) => [cluster.name.slice(0, KEPT_LENGTH)]);
  const candidatesOf = (server: Server): Owner[] =>
    [...possibleOwnersOf(server)].flatMap((name) => ownersByName.get(name) ?? []);
  const loose = servers.filter((server) => !paired.has(server));
  const looseByOwner = grouped(loose, candidatesOf);

  const claimOf = (owner: Owner): Claim => {
    const { cluster, machines = [] } = owner;
    const pairs = machines.map((machine) => ({ machine, server: serverOf(machine) }));
    const own = looseByOwner.get(owner) ?? [];
    const rivals = [...new Set(own.flatMap(candidatesOf))].filter((other) => other !== owner);
    const pools = rivals.flatMap((rival) =>
      rival.cluster.pools.map(({ spec }) => ({ cluster: rival.cluster.name, pool: spec.name ?? '' })),
    );
    return {
      pairs,
      strays: straysOf(own, cluster, [], { machines: [], pools }, ownLabelsOf(cluster.pools, pairs), now),
    };
  };
  const byCluster = new Map(owners.map((owner) => [owner, claimOf(owner)]));
  const claimed = new Set(
    [...byCluster.values()].flatMap(({ strays }) => strays.map(({ server }) => server)),
  );
  return { byCluster, unclaimed: loose.filter((server) => !claimed.has(server)) };
}
