import { countNodes } from '../../core/forms';
import { runningSize, type Cluster, type Pool } from '../../core/planning';
import type { Stored } from '../input/stored';

/** A pool that names a machine config. */
export interface Use {
  cluster: Cluster;
  pool: Pool;
}

/**
 * The nodes that a change of this config replaces. Undefined only where there are known to be none: a cluster that
 * is not ready, or whose file has no status, may well have servers.
 */
export function replacedBy({ reference, origin }: Stored, uses: readonly Use[]): string | undefined {
  if (!reference) return undefined;
  const known = uses.flatMap(({ cluster, pool }) => {
    const nodes = countNodes(runningSize(pool.spec));
    return nodes ? [`${nodes} of pool ${pool.spec.name} in cluster ${cluster.name}`] : [];
  });
  const unseen = reference.owners
    .filter((owner) => !uses.some(({ cluster }) => cluster.name === owner))
    .map((owner) => `the nodes of any pool that uses it in cluster ${owner}`);
  // Rancher makes a cluster the owner of each config that it uses, but only the server's copy shows that.
  const isUnknown = !uses.length && !reference.owners.length && !origin.resourceVersion;
  return isUnknown ? 'the nodes of any pool that uses it' : [...known, ...unseen].join(', and ') || undefined;
}
