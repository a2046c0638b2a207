import { clientOf, type Account, type Transport } from '../hetzner/account';
import type { HetznerError } from '../hetzner/errors';
import type { Get } from '../hetzner/paging';
import { loadBalancers, loadServers, type Balancer, type Server } from '../hetzner/servers';
import { CatalogueStore } from '../hetzner/store';
import type { ProjectReading, Reading } from '../view/tab/failures';

/** One reading of the project that an account sees. */
export class Project implements ProjectReading {
  servers: Reading<Server> = {};
  balancers: Reading<Balancer> = {};
  readonly store: CatalogueStore;
  private readonly controller = new AbortController();

  constructor(
    readonly account: Account,
    transport: Transport,
    expectedServers: number,
    onChange: () => void,
  ) {
    const client = clientOf(account, transport);
    const { signal } = this.controller;
    const get: Get = (path) => client.get(path, signal);
    const keep = async <Row>(list: Promise<Row[]>, take: (reading: Reading<Row>) => void): Promise<void> => {
      take(await list.then((rows) => ({ rows })).catch((failure: HetznerError) => ({ failure })));
      if (!signal.aborted) onChange();
    };

    // The client sends a few requests at a time, so those for the table go first.
    void keep(loadServers(get, expectedServers), (reading) => (this.servers = reading));
    this.store = new CatalogueStore(client);
    void this.store.load(['pricing']);
    void keep(loadBalancers(get), (reading) => (this.balancers = reading));
    void this.store.load();
    this.store.subscribe(onChange);
  }

  /** Whether all that the table shows has arrived or failed. */
  get hasServers(): boolean {
    return isOver(this.servers) && !this.store.state.loading.includes('pricing');
  }

  get hasLists(): boolean {
    return !this.store.state.loading.length;
  }

  close(): void {
    this.controller.abort();
    this.store.cancel();
  }
}

export function isOver({ rows, failure }: Reading<unknown>): boolean {
  return Boolean(rows ?? failure);
}
