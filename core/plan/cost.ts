import type { Cluster } from '../model/cluster';
import { balancersOf } from '../model/ingress';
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
      // Bounds in the wrong order have a finding of their own.
      minNodes: Math.min(min, max),
      maxNodes: Math.max(min, max),
      each: price?.currency === currency ? price.amount : undefined,
    };
  });
  const { catalogue, config = {} } = outcomes.find(({ price }) => price)?.subject ?? {};
  const balancers = balancersOf(cluster.spec).map(({ type, location }) => {
    const prices = catalogue?.pricing?.balancerTypes.find(({ name }) => name === type)?.prices;
    return {
      type,
      each: prices?.find((row) => row.location === (location || config.serverLocation))?.monthlyPrice,
    };
  });
  const fixed = balancers.reduce((total, { each = 0 }) => total + each, 0);
  const sum = (bound: 'minNodes' | 'maxNodes'): number =>
    Number(pools.reduce((total, pool) => total + pool[bound] * (pool.each ?? 0), fixed).toFixed(2));
  return { currency, min: sum('minNodes'), max: sum('maxNodes'), pools, balancers };
}

export function isComplete({ pools, balancers }: Cost): boolean {
  return [...pools, ...balancers].every(({ each }) => each !== undefined);
}
