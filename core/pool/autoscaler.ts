import type { Problems, Subject } from '../checks/problem';
import { serverTypeOf } from '../hetzner/lookup';
import type { MachinePool } from './cluster';
import { ELSEWHERE, warning } from './problem';
import { AUTOSCALER_PREFIX, autoscalingOf, quantityOf } from './size';

const CLUSTER_API_PREFIX = 'capacity.cluster-autoscaler.kubernetes.io/';

/** Rancher's own autoscaler reads Cluster API's keys, and the Rancher provider of Kubernetes' reads others. */
const KEYS = {
  builtIn: ['cpu', 'memory', 'ephemeral-disk'].map((name) => CLUSTER_API_PREFIX + name),
  provider: ['cpu', 'memory', 'ephemeral-storage'].map((name) => `${AUTOSCALER_PREFIX}resource-${name}`),
};

/** What the autoscaler must be told about a node while the pool has none for it to look at. */
export interface Capacity {
  serverType: string;
  annotations: Record<string, string>;
  /** The pool has exactly these already. */
  isApplied: boolean;
}

/** Undefined unless the pool is autoscaled and its server type is known. */
export function capacityOf(
  { config, catalogue }: Pick<Subject, 'config' | 'catalogue'>,
  pool: MachinePool,
): Capacity | undefined {
  const type = serverTypeOf(config, catalogue);
  if (!type || !autoscalingOf(pool)) return undefined;
  // Taking Hetzner's gigabytes as decimal errs towards less than the node will have.
  const amounts = [String(type.cores), `${type.memoryGb}G`, `${type.diskGb}G`];
  const keys = pool.autoscalingMaxSize === undefined ? KEYS.provider : KEYS.builtIn;
  const annotations = Object.fromEntries(keys.map((key, index) => [key, amounts[index] ?? '']));
  const isApplied = keys.every((key) => pool.machineDeploymentAnnotations?.[key] === annotations[key]);
  return { serverType: type.name, annotations, isApplied };
}

export function* checkAutoscaler(subject: Subject, pool: MachinePool): Problems {
  const capacity = capacityOf(subject, pool);
  const canBeEmpty = autoscalingOf(pool)?.min === 0 || quantityOf(pool) === 0;
  if (!capacity || !canBeEmpty) return;

  // Someone may have lowered memory and disk to what a node really offers, so only the CPU count is compared.
  const [cpuKey = '', ...otherKeys] = Object.keys(capacity.annotations);
  const stored = pool.machineDeploymentAnnotations ?? {};
  if (stored[cpuKey] === capacity.annotations[cpuKey] && otherKeys.every((key) => stored[key])) return;
  const message = `The autoscaler cannot grow this pool from zero nodes until it knows the size of a ${capacity.serverType}. Add the capacity annotations.`;
  yield warning('autoscaler-capacity', ELSEWHERE, message);
}
