import { hetznerPoolsOf } from '../../core/planning';
import { InputError } from '../errors';
import type { Fleet } from './fleet';
import { Origin } from './origin';
import { clusterIdOf, displayNameOf, templateIdOf } from './rke1';
import { RANCHER_NAMESPACE, type Stored } from './stored';

/** kubectl puts an object without a namespace into that of `-n`, and refuses any object that names another. */
export function impliedNamespace({ stored, clusters }: Fleet, usual = RANCHER_NAMESPACE): string {
  const all = [...clusters, ...stored.flatMap(({ reference }) => reference ?? [])];
  const [first, second] = new Set(all.map(({ namespace }) => namespace).filter(Boolean));
  return second ? RANCHER_NAMESPACE : (first ?? usual);
}

/** The clusters, templates and configs of these names or ids, and all that those clusters use. Node drivers stay. */
function picked(fleet: Fleet, wanted: ReadonlySet<string>, unmatched: Set<string>): Fleet {
  const isNamed = (name: string, origin: Origin): boolean => {
    const matches = [name, origin.name, origin.id, origin.address].filter((each) => each && wanted.has(each));
    for (const match of matches) unmatched.delete(match);
    return matches.length > 0;
  };

  const clusters = fleet.clusters.filter(({ name, origin }) => isNamed(name, origin));
  const rke1Clusters = fleet.rke1.clusters.filter((node) =>
    isNamed(displayNameOf(node), new Origin(node, 'Cluster')),
  );
  const rke1Ids = new Set(rke1Clusters.map((node) => new Origin(node, 'Cluster').name));
  const pools = fleet.rke1.pools.filter((pool) => rke1Ids.has(clusterIdOf(pool)));

  const implied = impliedNamespace(fleet);
  const templates = new Set(pools.map(templateIdOf));
  const configs = new Set(
    clusters.flatMap(({ namespace, spec }) =>
      hetznerPoolsOf(spec).map(({ machineConfigRef }) => `${namespace || implied}:${machineConfigRef?.name}`),
    ),
  );
  const isUsed = ({ id, reference }: Stored): boolean =>
    reference ? configs.has(`${reference.namespace || implied}:${reference.name}`) : templates.has(id);
  const stored = fleet.stored.filter((each) => isNamed(each.name, each.origin) || isUsed(each));

  return { ...fleet, stored, clusters, rke1: { clusters: rke1Clusters, pools }, whole: fleet };
}

/** Each name has to be in one of the fleets. */
export function onlyIn(fleets: Fleet[], names: readonly string[] = []): Fleet[] {
  if (!names.length) return fleets;
  const unmatched = new Set(names);
  const results = fleets.map((fleet) => picked(fleet, new Set(names), unmatched));
  if (!unmatched.size) return results;
  throw new InputError(
    `--only: no cluster, template or machine config in the input is called ${[...unmatched].join(' or ')}.`,
  );
}

export function only(fleet: Fleet, names?: readonly string[]): Fleet {
  return onlyIn([fleet], names)[0] ?? fleet;
}
