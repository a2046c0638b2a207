import type { Cluster } from '../model/cluster';
import { autoscalingOf, runningSize } from '../model/size';
import type { Cost, Outcome } from './plan';

/** Undefined while no pool's price is known. */
export function costOf(cluster: Cluster, outcomes: readonly Outcome[]): Cost | undefined {
  const currency = outcomes.find(({ price }) => price)?.price?.currency;
  if (!currency) return undefined;
  const pools = cluster.pools.map(({ id, spec }) => {
    const price = outcomes.find(({ member }) => member.id === id)?.price;
    const { least, most } = runningSize(spec);
    const { min = least, max = most } = autoscalingOf(spec) ?? {};
    return {
      name: spec.name,
      minNodes: min,
      maxNodes: max,
      each: price?.currency === currency ? price.amount : undefined,
    };
  });
  const sum = (bound: 'minNodes' | 'maxNodes'): number =>
    Number(pools.reduce((total, pool) => total + pool[bound] * (pool.each ?? 0), 0).toFixed(2));
  return { currency, min: sum('minNodes'), max: sum('maxNodes'), pools };
}
