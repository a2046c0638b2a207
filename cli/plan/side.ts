import type { Basis } from '../audit/basis';
import { linkClusters, type LinkedCluster } from '../audit/links';
import type { Fleet } from '../input/fleet';
import { impliedNamespace } from '../input/only';

/** OLD or NEW. */
export interface Side {
  fleet: Fleet;
  basis: Basis;
  clusters: LinkedCluster[];
  /** `namespace:name`, with the namespace that an object without one is applied in. */
  idOf(object: { namespace: string; name: string }): string;
}

/** A file without namespaces is applied in the one that the other side names. */
export function sideOf(fleet: Fleet, other: Fleet, basis: Basis): Side {
  const implied = impliedNamespace(fleet, impliedNamespace(other));
  return {
    fleet,
    basis,
    clusters: linkClusters(fleet),
    idOf: ({ namespace, name }) => `${namespace || implied}:${name}`,
  };
}
