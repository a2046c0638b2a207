import type { Fix } from '../../../../core/forms';
import type { Route } from './entry';
import { queryFor } from './linked-problem';
import type { ClusterResource } from './resources';
import { CLUSTER } from './types';

const MANAGER = '/c/_/manager';

export interface Link {
  label: string;
  to: { path: string; query?: Route['query'] };
}

export function linkTo(fix: Fix, code: string, cluster: ClusterResource): Link {
  if (fix.place === 'driver')
    return { label: 'Show the node drivers', to: { path: `${MANAGER}/nodeDriver` } };
  if (fix.place === 'credential') {
    const path = `${MANAGER}/cloudCredential/${fix.credentialId}`;
    return { label: 'Edit the credential', to: { path, query: { mode: 'edit' } } };
  }
  const pool = fix.place === 'pool' ? fix.pool : undefined;
  return {
    label: pool ? `Edit pool ${pool}` : 'Edit the cluster',
    to: { path: `${MANAGER}/${CLUSTER}/${cluster.id}`, query: queryFor(code, pool) },
  };
}
