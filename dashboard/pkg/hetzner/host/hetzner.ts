import type { Transport } from '../../../../core/hetzner/account';
import { HetznerClient } from '../../../../core/hetzner/client';
import type { Route } from '../../../../core/hetzner/routes';

/** Plain `fetch`, because the Dashboard's own requests log the user out on any 401. */
export const TRANSPORT: Transport = { fetch: (url, init) => fetch(url, init) };

export function clientFor(route: Route): HetznerClient {
  return new HetznerClient({ ...TRANSPORT, route });
}
