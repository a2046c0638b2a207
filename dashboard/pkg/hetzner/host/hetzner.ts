import { HetznerClient, proxyRoute, type Route, type Transport } from '../../../../core/facts';

/** Plain `fetch`, because the Dashboard's own requests log the user out on any 401. */
export const TRANSPORT: Transport = { fetch: (url, init) => fetch(url, init) };

export function clientFor(route: Route): HetznerClient {
  return new HetznerClient({ ...TRANSPORT, route });
}

/** Rejects with Hetzner's refusal. */
export async function testToken(token: string): Promise<void> {
  await clientFor(proxyRoute(token)).get('locations?per_page=1', new AbortController().signal);
}
