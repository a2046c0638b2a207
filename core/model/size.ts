import type { MachinePool } from './spec';

export const AUTOSCALER_PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

export const CLUSTER_API_BOUNDS = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-';

/** Cluster API's default: one new machine starts before an old one goes. */
const DEFAULT_SURGE = 1;

function countOf(value: unknown): number | undefined {
  return /^\d+$/.test(String(value).trim()) ? Number(value) : undefined;
}

/** The bounds within which any autoscaler may size the pool. Undefined for a pool of fixed size. */
export function autoscalingOf(pool: MachinePool): { min: number; max: number } | undefined {
  const annotated = (bound: string): unknown =>
    pool.machineDeploymentAnnotations?.[CLUSTER_API_BOUNDS + bound] ??
    pool.machineDeploymentAnnotations?.[AUTOSCALER_PREFIX + bound];
  const max = countOf(pool.autoscalingMaxSize) ?? countOf(annotated('max-size'));
  const min = countOf(pool.autoscalingMinSize) ?? countOf(annotated('min-size')) ?? 0;
  return max === undefined ? undefined : { min, max };
}

/** The fewest machines that the pool has now. An input that is being retyped counts as none. */
export function quantityOf(pool: MachinePool): number {
  return countOf(pool.quantity ?? runningSize(pool).least) ?? 0;
}

/** The most machines that the pool keeps for good. */
export function steadySize(pool: MachinePool): number {
  return Math.max(quantityOf(pool), autoscalingOf(pool)?.max ?? 0);
}

/** The extra machines during a rolling replacement. Kubernetes rounds a percentage up. */
function surgeOf(pool: MachinePool): number {
  const size = steadySize(pool);
  const surge = pool.rollingUpdate?.maxSurge;
  const percent = /^(\d+)%$/.exec(String(surge))?.[1];
  return Math.min(
    size,
    percent ? Math.ceil((size * Number(percent)) / 100) : (countOf(surge) ?? DEFAULT_SURGE),
  );
}

export function largestSize(pool: MachinePool): number {
  return steadySize(pool) + surgeOf(pool);
}

/** Both ends are included. */
export interface NodeCount {
  least: number;
  most: number;
}

/** Without a quantity the autoscaler decides, or else Cluster API's default of one. */
export function runningSize(pool: MachinePool): NodeCount {
  const quantity = countOf(pool.quantity);
  if (quantity !== undefined) return { least: quantity, most: quantity };
  const { min = 1, max = 1 } = autoscalingOf(pool) ?? {};
  return { least: min, most: max };
}

/** How many of a pool's nodes are still there after an edit of its size. The others are removed, not replaced. */
export function survivingSize(stored: MachinePool, current: MachinePool): NodeCount {
  const { least, most } = runningSize(stored);
  const limit = countOf(current.quantity) ?? autoscalingOf(current)?.max ?? most;
  return { least: Math.min(least, limit), most: Math.min(most, limit) };
}
