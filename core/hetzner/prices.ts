import { addressingOf } from '../driver/addressing';
import { textOf, type Config } from '../driver/config';
import type { Catalogue } from './catalogue';
import { offerOf, serverTypeOf } from './lookup';

export function formatPrice(amount: number, currency: string): string {
  return `${amount.toFixed(2)} ${currency}`;
}

/** A month's cost of one node before VAT. */
export interface NodePrice {
  server: number;
  /** Absent for a node without public IPv4. */
  ipv4?: number;
  currency: string;
}

/** Undefined while any part of the price is unknown. */
export function nodePriceOf(config: Config, catalogue: Catalogue): NodePrice | undefined {
  const { pricing } = catalogue;
  const location = textOf(config, 'serverLocation');
  const server = offerOf(serverTypeOf(config, catalogue), location)?.monthlyPrice;
  if (!pricing || server === undefined) return undefined;

  const { currency } = pricing;
  if (!addressingOf(config).publicIpv4) return { server, currency };
  const ipv4 = pricing.ipv4.find((row) => row.location === location)?.monthlyPrice;
  return ipv4 === undefined ? undefined : { server, ipv4, currency };
}

export function describeNodePrice({ server, ipv4, currency }: NodePrice): string {
  const address = ipv4 === undefined ? 'with no IPv4' : `including ${formatPrice(ipv4, currency)} for IPv4`;
  return `One node costs ${formatPrice(server + (ipv4 ?? 0), currency)} a month before VAT, ${address}.`;
}
