import type { Pricing } from '../../hetzner/catalogue';
import { formatPrice, priceOf, type Price } from '../../hetzner/prices';
import type { Server } from '../../hetzner/servers';

export function serverPriceOf(
  { monthlyPrice, ipv4, location }: Server,
  pricing?: Pricing,
): Price | undefined {
  return priceOf(monthlyPrice, location, ipv4 !== '', pricing);
}

/** Such as "16.80 EUR", or "16.80 EUR + 9.00 USD" across accounts. Empty if no cost is known. */
export function formatSum(costs: readonly (Price | undefined)[]): string {
  const sums = new Map<string, number>();
  for (const cost of costs) if (cost) sums.set(cost.currency, (sums.get(cost.currency) ?? 0) + cost.amount);
  return [...sums].map(([currency, amount]) => formatPrice(amount, currency)).join(' + ');
}
