import type { Key } from '../driver/fields';
import type { Account } from '../hetzner/account';
import type { CatalogueStore } from '../hetzner/store';
import type { Repair } from '../model/finding';
import { MACHINES_NOT_ASKED, type World } from '../model/world';
import { withEdits, type ClusterDraft, type Edits } from '../plan/draft';
import { afterPatch, afterTyping } from '../plan/editing';
import type { Outcome, Plan } from '../plan/plan';
import type { Typed } from '../plan/typing';
import { awaitsLists } from '../plan/unchecked';
import type { Accounts } from './accounts';

export type Listener = (cause: 'form' | 'catalogue') => void;

/** The parts of the world that do not change while a page is open, and the source of those that do. */
export interface Surroundings extends Pick<World, 'driver' | 'installation'> {
  accounts: Accounts;
  now?: number;
}

/** Holds what is stored, the draft and the world of one open form, and tells listeners. `plan` does the rest. */
export class Session<Stored, Draft extends Pick<ClusterDraft, 'edits'>, Result extends Plan> {
  private readonly listeners = new Set<Listener>();
  private readonly now: number;
  private planned?: Result;

  constructor(
    private readonly planOf: (stored: Stored | undefined, draft: Draft, world: World) => Result,
    private state: { stored?: Stored; draft: Draft },
    readonly surroundings: Surroundings,
  ) {
    this.now = surroundings.now ?? Date.now();
    surroundings.accounts.subscribe(() => this.changed('catalogue'));
  }

  get stored(): Stored | undefined {
    return this.state.stored;
  }

  get draft(): Draft {
    return this.state.draft;
  }

  get world(): World {
    const { driver, installation, accounts } = this.surroundings;
    return {
      driver,
      installation,
      catalogues: accounts.catalogues,
      machines: MACHINES_NOT_ASKED,
      now: this.now,
    };
  }

  get plan(): Result {
    return (this.planned ??= this.planOf(this.stored, this.draft, this.world));
  }

  outcomeOf(id: string): Outcome | undefined {
    return this.plan.outcomes.find(({ member }) => member.id === id);
  }

  /** Neither may change afterwards. `accounts` are those whose lists the draft needs. */
  hold(
    draft: Draft,
    stored: Stored | undefined = this.stored,
    accounts: readonly (Account | undefined)[] = [],
  ): void {
    this.state = { stored, draft };
    for (const account of accounts) this.surroundings.accounts.open(account);
    this.changed('form');
  }

  /** Takes a control's new value, in the shape of its `value`. */
  edit(id: string, key: Key, value: Typed): void {
    this.revise(id, ({ member, edits }) => afterTyping(member, edits, this.world, key, value));
  }

  repair(id: string, { patch }: Pick<Repair, 'patch'>): void {
    this.revise(id, ({ member, edits }) => afterPatch(member, edits, this.world, patch));
  }

  undo(id: string): void {
    this.hold(withEdits(this.draft, id));
  }

  /** Asks again for the lists that failed. */
  retry(id: string): void {
    void this.storeOf(id)?.load();
  }

  /** Asks again for all lists, to find what has been created in Hetzner since. */
  refresh(id: string): void {
    void this.storeOf(id)?.refresh();
  }

  storeOf(id: string): CatalogueStore | undefined {
    return this.surroundings.accounts.find(this.outcomeOf(id)?.member.current.account);
  }

  /** Resolves once no list that could change the verdict on an edit is on its way. Each has its own time-out. */
  async settle(): Promise<void> {
    while (this.plan.outcomes.some((outcome) => awaitsLists(outcome, this.world))) {
      await new Promise<void>((resolve) => {
        const unsubscribe = this.subscribe(() => {
          unsubscribe();
          resolve();
        });
      });
    }
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  private revise(id: string, next: (outcome: Outcome) => Edits): void {
    const outcome = this.outcomeOf(id);
    if (!outcome || outcome.member.mode === 'view') return;
    this.hold(withEdits(this.draft, id, next(outcome)));
  }

  private changed(cause: Parameters<Listener>[0]): void {
    this.planned = undefined;
    for (const listener of [...this.listeners]) listener(cause);
  }
}
