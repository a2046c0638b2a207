import { HetznerClient } from '../../../../core/hetzner/client';
import { credentialRoute, type Route } from '../../../../core/hetzner/routes';
import { CatalogueStore } from '../../../../core/hetzner/store';

const storesByPage = new WeakMap<object, Map<string, CatalogueStore>>();

/** Uses plain `fetch`, because the Dashboard's own requests log the user out on any 401. */
export function clientFor(route: Route): HetznerClient {
  return new HetznerClient({ fetch: (url, init) => fetch(url, init), route });
}

/** One catalogue for all the pools that use a credential, for as long as `page` is open. */
export function sharedCatalogue(page: object, credentialId: string): CatalogueStore {
  const stores = storesByPage.get(page) ?? new Map<string, CatalogueStore>();
  const store = stores.get(credentialId) ?? new CatalogueStore(clientFor(credentialRoute(credentialId)));
  storesByPage.set(page, stores.set(credentialId, store));
  return store;
}
