import { addressingOf } from '../driver/addressing';
import { textOf, type Config } from '../driver/config';
import type { Catalogue } from './catalogue';
import { offerOf, serverTypeOf } from './lookup';

export function formatPrice(amount: number, currency: string): string {
  return `${amount.toFixed(2)} ${currency}`;
}

/** What one node costs a month, or undefined while any part of that is unknown. */
export function describeNodePrice(config: Config, catalogue: Catalogue): string | undefined {
  const { pricing } = catalogue;
  const location = textOf(config, 'serverLocation');
  const server = offerOf(serverTypeOf(config, catalogue), location)?.monthlyPrice;
  const { publicIpv4 } = addressingOf(config);
  const ipv4 = publicIpv4 ? pricing?.ipv4.find((row) => row.location === location)?.monthlyPrice : 0;
  if (!pricing || server === undefined || ipv4 === undefined) return undefined;

  const address = publicIpv4 ? `including ${formatPrice(ipv4, pricing.currency)} for IPv4` : 'with no IPv4';
  return `One node costs ${formatPrice(server + ipv4, pricing.currency)} a month before VAT, ${address}.`;
}
