import type { Rke1Cluster } from '../../core/migrating';
import type { Fleet } from '../input/fleet';
import type { Node } from '../input/node';
import { clusterIdOf, templateIdOf } from '../input/rke1';

export interface Rke1Fleet {
  clusters: Rke1Cluster[];
  /** The clusters of which no pool has a Hetzner template in the input. */
  skipped: Rke1Cluster[];
  unusedTemplates: number;
  /** The ids of the clusters that Hetzner pools belong to, and that are not in the input. */
  absent: string[];
}

/** `/v3` renames and flattens the keys, and fills in defaults. */
function requireSpec(node: Node): Node {
  if (node.at('spec').isSet) return node;
  throw node.error(
    "this object has no spec. For whole clusters, give kubectl's output rather than Rancher's /v3 JSON",
  );
}

/** Finds each cluster's pools and each pool's template, in whichever file they were. */
export function linkRke1({ rke1, stored }: Fleet): Rke1Fleet {
  const templates = new Map(stored.filter(({ engine }) => engine === 'rke1').map((each) => [each.id, each]));
  const all = rke1.clusters.map(requireSpec).map((source): Rke1Cluster => {
    const id = source.at('metadata').at('name').text();
    if (!id) throw source.at('metadata').at('name').error('a cluster needs a name');
    return { id, name: source.at('spec').at('displayName').text() || id, source, pools: [] };
  });
  const byId = new Map(all.map((cluster) => [cluster.id, cluster]));

  const unused = new Set(templates.keys());
  const absent = new Set<string>();
  for (const source of rke1.pools.map(requireSpec)) {
    const cluster = byId.get(clusterIdOf(source));
    const template = templates.get(templateIdOf(source));
    if (template && !cluster) absent.add(clusterIdOf(source));
    unused.delete(templateIdOf(source));
    cluster?.pools.push({ source, template });
  }
  const isOurs = ({ pools }: Rke1Cluster): boolean => pools.some(({ template }) => template);
  return {
    clusters: all.filter(isOurs),
    skipped: all.filter((cluster) => !isOurs(cluster)),
    unusedTemplates: unused.size,
    absent: [...absent],
  };
}
