import type { Config } from '../driver/config';
import type { Catalogue } from '../hetzner/catalogue';
import { serverTypeOf } from '../hetzner/lookup';
import { AUTOSCALER_PREFIX, autoscalingOf, CLUSTER_API_BOUNDS } from './size';
import type { MachinePool } from './spec';

const CLUSTER_API_PREFIX = 'capacity.cluster-autoscaler.kubernetes.io/';

/** Cluster API's provider, which Rancher's own autoscaler uses, reads other keys than the Rancher provider. */
function annotationKeysOf(pool: MachinePool): string[] {
  const maximum =
    pool.autoscalingMaxSize ?? pool.machineDeploymentAnnotations?.[`${CLUSTER_API_BOUNDS}max-size`];
  return maximum === undefined
    ? ['cpu', 'memory', 'ephemeral-storage'].map((name) => `${AUTOSCALER_PREFIX}resource-${name}`)
    : ['cpu', 'memory', 'ephemeral-disk'].map((name) => CLUSTER_API_PREFIX + name);
}

/** What the autoscaler must be told about a node while the pool has none for it to look at. */
export interface Capacity {
  serverType: string;
  annotations: Record<string, string>;
  /** The pool has exactly these already. */
  isApplied: boolean;
}

/** Undefined unless the pool is autoscaled and its server type is known. */
export function capacityOf(config: Config, catalogue: Catalogue, pool: MachinePool): Capacity | undefined {
  const type = serverTypeOf(config, catalogue);
  if (!type || !autoscalingOf(pool)) return undefined;
  // Taking Hetzner's gigabytes as decimal errs towards less than the node will have.
  const amounts = [String(type.cores), `${type.memoryGb}G`, `${type.diskGb}G`];
  const keys = annotationKeysOf(pool);
  const annotations = Object.fromEntries(keys.map((key, index) => [key, amounts[index] ?? '']));
  const isApplied = keys.every((key) => pool.machineDeploymentAnnotations?.[key] === annotations[key]);
  return { serverType: type.name, annotations, isApplied };
}
