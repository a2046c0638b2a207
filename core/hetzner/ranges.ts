import { IPv4 } from 'ipaddr.js';
import { byText } from '../common/memo';

export interface AddressRange {
  first: number;
  last: number;
}

/** Choosing a free range compares each of a project's networks with hundreds of candidates. */
const RANGES_KEPT = 4096;

function numberOf({ octets }: IPv4): number {
  return octets.reduce((sum, octet) => sum * 256 + octet);
}

/** Reads an IPv4 range such as 10.0.0.0/16. Hetzner's networks have no IPv6. */
export const parseRange = byText((text): AddressRange | undefined => {
  const cidr = text.trim();
  if (!IPv4.isValidCIDRFourPartDecimal(cidr)) return undefined;
  return {
    first: numberOf(IPv4.networkAddressFromCIDR(cidr)),
    last: numberOf(IPv4.broadcastAddressFromCIDR(cidr)),
  };
}, RANGES_KEPT);

/** False if either is no IPv4 range. */
export function rangesOverlap(a: string, b: string): boolean {
  const [one, other] = [parseRange(a), parseRange(b)];
  return !!one && !!other && one.first <= other.last && other.first <= one.last;
}
