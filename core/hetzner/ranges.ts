export interface AddressRange {
  first: number;
  last: number;
}

/** Reads an IPv4 range such as 10.0.0.0/16. Hetzner's networks have no IPv6. */
export function parseRange(cidr: string): AddressRange | undefined {
  const parts = /^(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})\/(\d{1,2})$/
    .exec(cidr.trim())
    ?.slice(1)
    .map(Number);
  const prefix = parts?.pop();
  if (!parts || prefix === undefined || prefix > 32 || parts.some((octet) => octet > 255)) return undefined;

  const size = 2 ** (32 - prefix);
  const address = parts.reduce((sum, octet) => sum * 256 + octet);
  const first = address - (address % size);
  return { first, last: first + size - 1 };
}

/** False if either is no IPv4 range. */
export function rangesOverlap(a: string, b: string): boolean {
  const [one, other] = [parseRange(a), parseRange(b)];
  return !!one && !!other && one.first <= other.last && other.first <= one.last;
}
