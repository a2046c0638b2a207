import type { Pricing } from '../hetzner/catalogue';
import { formatPrice } from '../hetzner/prices';
import type { Server } from '../hetzner/servers';

/** A month's, before VAT. */
export interface Cost {
  amount: number;
  currency: string;
}

/** With the server's IPv4 address. Undefined while any part is unknown. */
export function costOf({ monthlyPrice, ipv4, location }: Server, pricing?: Pricing): Cost | undefined {
  const address = ipv4 ? pricing?.ipv4.find((row) => row.location === location)?.monthlyPrice : 0;
  if (!pricing || monthlyPrice === undefined || address === undefined) return undefined;
  return { amount: monthlyPrice + address, currency: pricing.currency };
}

/** Such as "16.80 EUR", or "16.80 EUR + 9.00 USD" across accounts. Empty if no cost is known. */
export function formatSum(costs: readonly (Cost | undefined)[]): string {
  const sums = new Map<string, number>();
  for (const cost of costs) if (cost) sums.set(cost.currency, (sums.get(cost.currency) ?? 0) + cost.amount);
  return [...sums].map(([currency, amount]) => formatPrice(amount, currency)).join(' + ');
}
