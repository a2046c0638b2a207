import { autoscalingOf, quantityOf } from '../model/size';
import { warning, type Findings } from '../model/finding';
import type { PoolSubject } from './subject';

export function* checkAutoscaler({ capacity, pool }: PoolSubject): Findings {
  const canBeEmpty = autoscalingOf(pool)?.min === 0 || quantityOf(pool) === 0;
  if (!capacity || !canBeEmpty) return;

  // Someone may have lowered memory and disk to what a node really offers, so only the CPU count is compared.
  const [cpuKey = '', ...otherKeys] = Object.keys(capacity.annotations);
  const stored = pool.machineDeploymentAnnotations ?? {};
  if (stored[cpuKey] === capacity.annotations[cpuKey] && otherKeys.every((key) => stored[key])) return;
  const cause = `The autoscaler cannot grow this pool from zero nodes until it knows the size of a ${capacity.serverType}.`;
  yield warning('autoscaler-capacity', 'cluster', cause, 'Add the capacity annotations.');
}
