import { CredentialAccess, HetznerClient, type Route } from '../../../../core/facts';

/** Plain `fetch`, because the Dashboard's own requests log the user out on any 401. */
export const TRANSPORT = new CredentialAccess({
  fetch: (url, init) => fetch(url, init),
  cookies: () => document.cookie,
});

export function clientFor(route: Route): HetznerClient {
  return new HetznerClient({ fetch: TRANSPORT.fetch, route });
}
