import { isEqual } from '../../core/facts';
import { error, warning, type Finding } from '../../core/planning';
import type { StoredCluster } from './cluster';
import type { Node } from './node';
import type { StoredNodeDriver } from './node-driver';
import { Origin } from './origin';
import type { Rke1Objects } from './rke1';
import { RANCHER_NAMESPACE, type Stored } from './stored';

// Objects that the input has more than once. The last copy counts, as when they are applied.

interface Objects {
  stored: Stored[];
  clusters: StoredCluster[];
  nodeDrivers: StoredNodeDriver[];
  rke1: Rke1Objects;
  repeats: number;
}

/** Undefined for an object that has no name yet. */
function identityOf({ kind, namespace, name }: Origin): string | undefined {
  return name ? `${kind} ${namespace || RANCHER_NAMESPACE}:${name}` : undefined;
}

/** Two files may be meant for different Ranchers, but one file is applied as a whole. */
function repeated(first: Origin, last: Origin): Finding {
  const cause = `The ${last.kind} ${last.name} is written twice with different content, and the one at line ${last.line} of ${last.file} replaces the one at line ${first.line} of ${first.file}.`;
  const report = first.file === last.file ? error : warning;
  return report('object-repeated', 'cluster', cause, 'Rename or remove one of them.', {
    about: [last.kind, last.name],
  });
}

function noteAmong<Item extends { origin: Origin; fileFindings?: Finding[] }>(
  items: Item[],
  contentOf: (item: Item) => unknown,
): void {
  const earlier = new Map<unknown, Item>();
  for (const item of items) {
    const identity = identityOf(item.origin);
    const twin = identity ? earlier.get(identity) : undefined;
    earlier.set(identity, item);
    if (!twin) continue;
    const inherited = twin.fileFindings?.filter(({ code }) => code === 'object-repeated') ?? [];
    const found = isEqual(contentOf(twin), contentOf(item))
      ? inherited
      : [repeated(twin.origin, item.origin)];
    item.fileFindings = [...(item.fileFindings ?? []), ...found];
  }
}

export function noteRepeats({ stored, clusters }: Objects): void {
  noteAmong(stored, ({ config, labels }) => [config, labels]);
  noteAmong(clusters, ({ spec }) => spec);
}

export function dropRepeats(objects: Objects): void {
  const lastOf = <Item>(items: Item[], originOf: (item: Item) => Origin): Item[] => {
    const byIdentity = new Map(items.map((item) => [identityOf(originOf(item)) ?? item, item]));
    objects.repeats += items.length - byIdentity.size;
    return [...byIdentity.values()];
  };
  objects.stored = lastOf(objects.stored, ({ origin }) => origin);
  objects.clusters = lastOf(objects.clusters, ({ origin }) => origin);
  objects.nodeDrivers = lastOf(objects.nodeDrivers, ({ origin }) => origin);
  objects.rke1.clusters = lastOf(objects.rke1.clusters, (node: Node) => new Origin(node, 'Cluster'));
  objects.rke1.pools = lastOf(objects.rke1.pools, (node: Node) => new Origin(node, 'NodePool'));
}
