import { clientOf, keyOf, type Account, type Catalogues, type Transport } from '../hetzner/account';
import { CatalogueStore } from '../hetzner/store';

/** The lists of every account that one page has used. They are kept, since a stored account's tell old faults from new. */
export class Accounts {
  private readonly stores = new Map<string, CatalogueStore>();
  private readonly listeners = new Set<() => void>();

  constructor(readonly transport: Transport) {}

  get catalogues(): Catalogues {
    return new Map([...this.stores].map(([key, store]) => [key, store.state]));
  }

  find(account: Account | undefined): CatalogueStore | undefined {
    return this.stores.get(keyOf(account));
  }

  /** Asks for an account's lists the first time only, so that a failure stays on show until someone retries. */
  open(account: Account | undefined): void {
    if (!account || this.find(account)) return;
    const store = new CatalogueStore(clientOf(account, this.transport));
    this.stores.set(keyOf(account), store);
    void store.load();
    store.subscribe(() => this.listeners.forEach((listener) => listener()));
  }

  subscribe(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** Stops all requests. */
  close(): void {
    for (const store of this.stores.values()) store.cancel();
  }
}
