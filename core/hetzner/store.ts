import type { Catalogue, ListName } from './catalogue';
import type { HetznerClient } from './client';
import type { HetznerError } from './errors';
import { LIST_NAMES, SOURCES } from './sources';

export interface CatalogueState {
  catalogue: Catalogue;
  loading: readonly ListName[];
  failures: Partial<Record<ListName, HetznerError>>;
}

export const NOT_CONNECTED: CatalogueState = { catalogue: {}, loading: [], failures: {} };

/** Asking again with the same token cannot help. */
export function rejectionOf({ failures }: CatalogueState): HetznerError | undefined {
  return Object.values(failures).find((failure) => failure.isAboutToken);
}

/** One project's lists, each loading and failing on its own. Several forms can share a store. */
export class CatalogueStore {
  state = NOT_CONNECTED;
  private readonly client: HetznerClient;
  private readonly listeners = new Set<() => void>();
  private readonly running = new Map<ListName, { controller: AbortController; done: Promise<void> }>();

  /** It holds until a list arrives: an outage after it says nothing for the token. */
  private rejection?: HetznerError;

  constructor(client: HetznerClient) {
    this.client = client;
  }

  /** Asks for the lists that are missing or have failed, so it is also the retry. Never rejects. */
  load(names: readonly ListName[] = LIST_NAMES): Promise<void> {
    const { catalogue, failures } = this.state;
    this.start(names.filter((name) => !catalogue[name] || failures[name]));
    return this.arrival(names);
  }

  /** Asks for lists again. Each stays as it is until its successor has arrived. */
  refresh(names: readonly ListName[] = LIST_NAMES): Promise<void> {
    this.start(names);
    return this.arrival(names);
  }

  /** Resolves once none of these lists is on its way. Asks for nothing. */
  async arrival(names: readonly ListName[] = LIST_NAMES): Promise<void> {
    await Promise.all(names.map((name) => this.running.get(name)?.done));
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Stops all requests. Replies that still arrive are dropped. */
  cancel(): void {
    for (const { controller } of this.running.values()) controller.abort();
    this.running.clear();
    this.state = { ...this.state, loading: [] };
  }

  private start(names: readonly ListName[]): void {
    const idle = names.filter((name) => !this.running.has(name));
    const failures = { ...this.state.failures };
    for (const name of idle) {
      delete failures[name];
      const controller = new AbortController();
      this.running.set(name, { controller, done: this.loadList(name, controller) });
    }
    if (idle.length) this.publish({ failures });
  }

  private async loadList(name: ListName, controller: AbortController): Promise<void> {
    const { signal } = controller;
    const outcome = await SOURCES[name]
      .load((path) => this.client.get(path, signal))
      .then(
        (list) => ({ list, error: undefined }),
        (error: HetznerError) => ({ list: undefined, error }),
      );
    if (signal.aborted) return;
    // After a failed page, the list's other pages are of no use.
    controller.abort();
    this.running.delete(name);
    if (!outcome.error || outcome.error.isAboutToken) this.rejection = outcome.error;
    const { catalogue, failures } = this.state;
    this.publish(
      outcome.error
        ? { failures: { ...failures, [name]: this.rejection ?? outcome.error } }
        : { catalogue: { ...catalogue, [name]: outcome.list } },
    );
  }

  private publish(change: Partial<CatalogueState>): void {
    this.state = { ...this.state, ...change, loading: [...this.running.keys()] };
    for (const listener of this.listeners) listener();
  }
}
