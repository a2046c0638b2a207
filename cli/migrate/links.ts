import type { Rke1Cluster } from '../../core/migration/migration';
import type { Fleet } from '../input/fleet';
import type { Node } from '../input/node';
import { clusterIdOf, templateIdOf } from '../input/rke1';

export interface Rke1Fleet {
  clusters: Rke1Cluster[];
  /** The clusters of which no pool has a Hetzner template in the input. */
  skipped: Rke1Cluster[];
  unusedTemplates: number;
  /** Those whose cluster is not in the input. */
  strayPools: number;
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
    return { id, name: source.at('spec').at('displayName').text() || id, source, pools: [] };
  });
  const byId = new Map(all.map((cluster) => [cluster.id, cluster]));

  const unused = new Set(templates.keys());
  let strayPools = 0;
  for (const source of rke1.pools.map(requireSpec)) {
    const cluster = byId.get(clusterIdOf(source));
    if (!cluster) strayPools++;
    else unused.delete(templateIdOf(source));
    cluster?.pools.push({ source, template: templates.get(templateIdOf(source)) });
  }
  const isOurs = ({ pools }: Rke1Cluster): boolean => pools.some(({ template }) => template);
  return {
    clusters: all.filter(isOurs),
    skipped: all.filter((cluster) => !isOurs(cluster)),
    unusedTemplates: unused.size,
    strayPools,
  };
}
