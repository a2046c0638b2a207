import { objects, text, type Json } from '../common/json';
import type { Distribution } from './distribution';
import type { MachinePool, Taint } from './spec';

export const ETCD_TAINT = 'node-role.kubernetes.io/etcd';
export const CONTROL_PLANE_TAINT = 'node-role.kubernetes.io/control-plane';

/** The pool's own taints that keep a pod away. */
export function ownTaintsOf({ taints }: MachinePool): Taint[] {
  return objects(taints)
    .map(({ key, value, effect }) => ({ key: text(key), value: text(value), effect: text(effect) }))
    .filter(({ key, effect }) => key && effect !== 'PreferNoSchedule');
}

/** What Rancher adds for the pool's roles. */
export function roleTaintsOf(pool: MachinePool, distribution: Distribution): Taint[] {
  if (pool.workerRole) return [];
  const hasEtcdTaint = pool.etcdRole && !(distribution === 'k3s' && pool.controlPlaneRole);
  return [
    ...(hasEtcdTaint ? [{ key: ETCD_TAINT, effect: 'NoExecute' }] : []),
    ...(pool.controlPlaneRole ? [{ key: CONTROL_PLANE_TAINT, effect: 'NoSchedule' }] : []),
  ];
}

/** As the scheduler does it: an empty key or effect matches any. */
export function tolerates({ key, operator, value, effect }: Json, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  return operator === 'Exists' || (Boolean(key) && text(value) === (taint.value ?? ''));
}
