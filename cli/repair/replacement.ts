import { describeReplacing } from '../../core/cluster/replacement';
import { runningSize } from '../../core/cluster/size';
import type { MachinePool } from '../../core/cluster/spec';
import type { Stored } from '../input/stored';

/** A pool that names a machine config. */
export interface Use {
  cluster: string;
  pool: MachinePool;
}

/**
 * The nodes that a change of this config replaces. Undefined only where there are known to be none: a cluster that
 * is not ready, or whose file has no status, may well have servers.
 */
export function replacedBy({ reference, origin }: Stored, uses: readonly Use[]): string | undefined {
  if (!reference) return undefined;
  const known = uses.flatMap(({ cluster, pool }) => {
    const { nodes } = describeReplacing(runningSize(pool));
    return nodes ? [`${nodes} of pool ${pool.name} in cluster ${cluster}`] : [];
  });
  const unseen = reference.owners
    .filter((owner) => !uses.some(({ cluster }) => cluster === owner))
    .map((owner) => `the nodes of any pool that uses it in cluster ${owner}`);
  // Rancher makes a cluster the owner of each config that it uses, but only the server's copy shows that.
  const isUnknown = !uses.length && !reference.owners.length && !origin.resourceVersion;
  return isUnknown ? 'the nodes of any pool that uses it' : [...known, ...unseen].join(', and ') || undefined;
}
