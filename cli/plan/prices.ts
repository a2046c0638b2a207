import { sum } from '../../core/facts';
import { isComplete, type Action, type Cost } from '../../core/planning';
import type { ClusterDiff, Costs } from './clusters';

/** The bounds differ where a pool autoscales. */
export interface Span {
  min: number;
  max: number;
}

/** A month before VAT. */
export interface PriceChange {
  currency: string;
  before: Span;
  after: Span;
  difference: Span;
}

const NOTHING: Span = { min: 0, max: 0 };

function spanOf(amount: (bound: keyof Span) => number): Span {
  // Adding 0 turns -0 into 0.
  const rounded = (bound: keyof Span): number => Number(amount(bound).toFixed(2)) + 0;
  return { min: rounded('min'), max: rounded('max') };
}

function changeOf(currency: string, before: Span, after: Span): PriceChange {
  const [from, to] = [before, after].map((span) => spanOf((bound) => span[bound])) as [Span, Span];
  return { currency, before: from, after: to, difference: spanOf((bound) => to[bound] - from[bound]) };
}

/** Undefined unless both sides are known whole, since a difference of partial sums would mislead. */
function between(
  { before, after }: Costs,
  action: Action | undefined,
  partOf: (cost: Cost) => Span | undefined,
): PriceChange | undefined {
  const from = action === 'create' ? NOTHING : before && partOf(before);
  const to = action === 'delete' ? NOTHING : after && partOf(after);
  const currency = (after ?? before)?.currency;
  return from && to && currency ? changeOf(currency, from, to) : undefined;
}

export function clusterPriceOf({ costs, action }: ClusterDiff): PriceChange | undefined {
  return between(costs, action, (cost) => (isComplete(cost) ? cost : undefined));
}

export function poolPriceOf(
  { costs }: ClusterDiff,
  { name, action }: ClusterDiff['pools'][number],
): PriceChange | undefined {
  return between(costs, action, ({ pools }) => {
    const { each, minNodes = 0, maxNodes = 0 } = pools.find((pool) => pool.name === name) ?? {};
    return each === undefined ? undefined : { min: minNodes * each, max: maxNodes * each };
  });
}

/** Of the clusters that change. */
export function totalPriceOf(clusters: readonly ClusterDiff[]): PriceChange | undefined {
  const prices = clusters.filter(({ action }) => action).map(clusterPriceOf);
  const [first] = prices;
  if (!first || !prices.every((price) => price !== undefined)) return undefined;
  const totalOf = (side: 'before' | 'after'): Span =>
    spanOf((bound) => sum(prices, (price) => price[side][bound]));
  return changeOf(first.currency, totalOf('before'), totalOf('after'));
}

export function describePrice(price?: PriceChange): string {
  if (!price) return 'not known';
  const { currency, before, after, difference } = price;
  const shown = ({ min, max }: Span, sign = ''): string =>
    [...new Set([min, max])]
      .sort((a, b) => a - b)
      .map((amount) => (amount < 0 ? '' : sign) + amount.toFixed(2))
      .join(' to ');
  if (!difference.min && !difference.max) return `${shown(after)} ${currency} a month, as before`;
  return `${shown(before)} -> ${shown(after)} ${currency} a month (${shown(difference, '+')})`;
}
