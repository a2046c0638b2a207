import type { Catalogue } from './catalogue';
import { HetznerClient, type ClientOptions } from './client';
import { credentialRoute, directRoute, proxyRoute } from './routes';
import { NOT_CONNECTED, type CatalogueState } from './store';

/** What gives access to one Hetzner project. */
export type Account = { token: string } | { credentialId: string };

/** The lists of every account that a form has used, by the account's key, oldest first. */
export type Catalogues = ReadonlyMap<string, CatalogueState>;

export type Transport = Pick<ClientOptions, 'fetch' | 'backoffMs' | 'timeoutMs'>;

/** It can hold a token, so it is never shown. */
export function keyOf(account: Account | undefined): string {
  if (!account) return '';
  return 'token' in account ? `token ${account.token}` : `credential ${account.credentialId}`;
}

const ANY_ACCOUNT = 'any';

/** Has everything looked up in one project, whatever account it is stored with. */
export function oneProject(catalogue: Catalogue): Catalogues {
  return new Map([[ANY_ACCOUNT, { ...NOT_CONNECTED, catalogue }]]);
}

export function listsOf(catalogues: Catalogues, account: Account | undefined): CatalogueState {
  return catalogues.get(keyOf(account)) ?? catalogues.get(ANY_ACCOUNT) ?? NOT_CONNECTED;
}

/** For a page that Rancher serves. A token goes to Hetzner directly where Rancher's proxy will not take it. */
export function clientOf(account: Account, transport: Transport): HetznerClient {
  if ('credentialId' in account) {
    return new HetznerClient({ ...transport, route: credentialRoute(account.credentialId) });
  }
  const { token } = account;
  return new HetznerClient({ ...transport, route: proxyRoute(token), fallback: directRoute(token) });
}
