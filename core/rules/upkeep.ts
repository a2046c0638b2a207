import { sum } from '../common/sum';
import { warning, type Findings } from '../model/finding';
import { quantityOf } from '../model/size';
import type { ClusterSubject, PoolSubject } from './subject';
import { allPoolsOf, hasPeers } from './pools';

// Whether a cluster bears the loss or replacement of a node.

/** Someone who has written `false` has decided. */
export function* checkDraining({ pool, steadyNodes }: PoolSubject, cluster: ClusterSubject): Findings {
  if (!pool.workerRole || !steadyNodes || typeof pool.drainBeforeDelete === 'boolean' || !hasPeers(cluster))
    return;
  const cause =
    "Rancher deletes this pool's servers with their pods still running, whenever it shrinks or is replaced.";
  yield warning('pool-undrained', 'cluster', cause, 'Set drainBeforeDelete to true on the pool.');
}

export function* checkEtcdCount(cluster: ClusterSubject): Findings {
  const count = sum(allPoolsOf(cluster), (pool) => (pool.etcdRole ? quantityOf(pool) : 0));
  if (!count || count % 2) return;
  const cause = `The cluster has ${count} etcd nodes, which survive no more failures than ${count - 1} would.`;
  yield warning('etcd-even', 'cluster', cause, `Use ${count + 1}${count > 2 ? ` or ${count - 1}` : ''}.`);
}
