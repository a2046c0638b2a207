import { autoscalingOf, runningSize } from '../cluster/size';
import type { Member } from '../edit/member';
import type { NodePrice } from '../hetzner/prices';

export interface ClusterPrice {
  /** Such as "16.80 EUR a month", or "16.80 to 39.20 EUR a month" where a pool autoscales. */
  total: string;
  /** Such as "workers: 3 × 5.60 = 16.80 EUR". */
  pools: string[];
  /** What the total leaves out. */
  note: string;
  /** The total as numbers, and whether every pool is in it. */
  amount: { currency: string; min: number; max: number; complete: boolean };
}

interface Priced {
  member: Pick<Member, 'current'>;
  price?: NodePrice;
}

function span(least: number, most: number, decimals = 2): string {
  return [...new Set([least, most])].map((amount) => amount.toFixed(decimals)).join(' to ');
}

function rounded(amount: number): number {
  return Number(amount.toFixed(2));
}

/** Undefined while no pool's price is known. */
export function clusterPriceOf(members: readonly Priced[]): ClusterPrice | undefined {
  const currency = members.find(({ price }) => price)?.price?.currency;
  if (!currency) return undefined;

  const rows = members.map(({ member, price }) => {
    const pool = member.current?.pool ?? {};
    const { least, most } = runningSize(pool);
    const { min = least, max = most } = autoscalingOf(pool) ?? {};
    const each = price?.currency === currency ? price.server + (price.ipv4 ?? 0) : undefined;
    return { name: pool.name, min, max, each };
  });
  const sum = (bound: 'min' | 'max'): number =>
    rows.reduce((total, row) => total + row[bound] * (row.each ?? 0), 0);
  const unknown = rows.filter(({ each }) => each === undefined).map(({ name }) => `pool ${name}, `);
  return {
    total: `${span(sum('min'), sum('max'))} ${currency} a month`,
    pools: rows.map(({ name, min, max, each }) =>
      each === undefined
        ? `${name}: price unknown`
        : `${name}: ${span(min, max, 0)} × ${each.toFixed(2)} = ${span(min * each, max * each)} ${currency}`,
    ),
    note: `Before VAT, and without ${unknown.join('')}load balancers, volumes and extra traffic.`,
    amount: { currency, min: rounded(sum('min')), max: rounded(sum('max')), complete: !unknown.length },
  };
}
