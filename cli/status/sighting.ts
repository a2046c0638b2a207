import { grouped } from '../../core/facts';
import type { Sighted } from '../../core/forms';
import { hetznerPoolsOf, runningSize, type Machine } from '../../core/planning';
import type { Basis } from '../audit/basis';
import { worldOfCluster } from '../audit/cluster';
import { linkClusters, type LinkedCluster } from '../audit/links';
import type { Fleet } from '../input/fleet';
import { noneRunning } from '../input/machine';
import { impliedNamespace } from '../input/only';

export interface SightedCluster extends Sighted {
  cluster: LinkedCluster;
}

/** Whether the input has all of Rancher's machines, as far as it can tell. Without a Hetzner pool there are none to have. */
export function knowsMachines({ running, partial, clusters, otherClusters }: Fleet): boolean {
  return !partial && (clusters.length ? running?.hasMachines === true : otherClusters.length > 0);
}

function failuresOf({ failure }: LinkedCluster): Sighted['failures'] {
  return failure ? [{ name: /for machine ([a-z\d.-]+)/.exec(failure)?.[1] ?? 'a machine', failure }] : [];
}

/** Each cluster with its machines. One that has none in the input, but should have, may just have been left out. */
export function sightedIn(fleet: Fleet, basis: Basis): SightedCluster[] {
  const { machines, failures } = fleet.running ?? noneRunning();
  const implied = impliedNamespace(fleet);
  const idOf = (namespace: string, name: string): string => `${namespace || implied}:${name}`;
  const machinesById = grouped(machines, ({ namespace, cluster }) => [idOf(namespace, cluster)]);
  const failuresById = grouped(failures, ({ namespace, cluster }) => [idOf(namespace, cluster)]);
  return linkClusters(fleet).map((cluster) => {
    const id = idOf(cluster.namespace, cluster.name);
    const ofInfrastructure = new Map(failuresById.get(id)?.map((each) => [each.name, each]));
    const own = [...new Map(machinesById.get(id)?.map((machine) => [machine.name, machine])).values()].map(
      (machine): Machine => ({
        ...machine,
        failure: ofInfrastructure.get(machine.infrastructureName)?.failure ?? machine.failure,
      }),
    );
    const isKnown =
      knowsMachines(fleet) &&
      (own.length > 0 || hetznerPoolsOf(cluster.spec).every((pool) => !runningSize(pool).least));
    const told = new Set(
      own
        .filter(({ failure }) => failure)
        .flatMap(({ name, infrastructureName }) => [name, infrastructureName]),
    );
    const others = new Map(
      [...failuresOf(cluster), ...ofInfrastructure.values()].map((each) => [each.name, each]),
    );
    return {
      cluster,
      world: worldOfCluster(cluster, basis),
      machines: isKnown ? own : undefined,
      failures: [...(isKnown ? [] : own), ...[...others.values()].filter(({ name }) => !told.has(name))],
    };
  });
}
