import { addressingOf } from '../driver/addressing';
import { textOf, type Config } from '../driver/config';
import type { Catalogue, Pricing } from './catalogue';
import { offerOf, serverTypeOf } from './lookup';

export function formatPrice(amount: number, currency: string): string {
  return `${amount.toFixed(2)} ${currency}`;
}

/** A month of one server, before VAT. */
export interface Price {
  amount: number;
  currency: string;
  /** The part of the amount that is for its public IPv4 address, if it has one. */
  ipv4?: number;
}

/** Undefined while any part of the price is unknown. */
export function priceOf(
  server: number | undefined,
  location: string,
  hasIpv4: boolean,
  pricing?: Pricing,
): Price | undefined {
  if (!pricing || server === undefined) return undefined;
  const { currency } = pricing;
  if (!hasIpv4) return { amount: server, currency };
  const ipv4 = pricing.ipv4.find((row) => row.location === location)?.monthlyPrice;
  return ipv4 === undefined ? undefined : { amount: server + ipv4, currency, ipv4 };
}

export function nodePriceOf(config: Config, catalogue: Catalogue): Price | undefined {
  const location = textOf(config, 'serverLocation');
  const server = offerOf(serverTypeOf(config, catalogue), location)?.monthlyPrice;
  return priceOf(server, location, addressingOf(config).publicIpv4, catalogue.pricing);
}
