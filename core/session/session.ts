import type { Repair } from '../checks/finding';
import type { Rules } from '../checks/subject';
import type { Installation } from '../cluster/installation';
import { isSameData, type Config, type Engine } from '../driver/config';
import type { Key } from '../driver/fields';
import { driverOfSchema, type Driver, type DriverSchema } from '../driver/schema';
import { afterMove, afterPatch, afterTyping, NO_EDITS, type Edits } from '../edit/edits';
import type { Member, World } from '../edit/member';
import type { Typed } from '../edit/typing';
import { evaluate, type Evaluation, type MemberResult } from '../evaluation/evaluate';
import type { Page } from '../evaluation/input';
import { hasSwitchedAccount } from '../evaluation/unchecked';
import { formViewOf, saveSummaryOf } from '../form/present';
import type { FormView, SaveSummary } from '../form/view';
import type { CatalogueStore } from '../hetzner/store';
import type { Accounts } from './accounts';

export interface SessionOptions {
  engine: Engine;
  rules: Rules;
  schema: DriverSchema;
  accounts: Accounts;
  installation?: Installation;
  now?: number;
}

export type Listener = (cause: 'form' | 'catalogue') => void;

/** Holds the edits of one template's dialog or one cluster's page, and tells listeners. `evaluate` does the rest. */
export class Session {
  readonly driver: Driver;
  private readonly now: number;
  private readonly listeners = new Set<Listener>();
  protected readonly edits = new Map<string, Edits>();
  private readonly opened = new Map<string, Config>();
  protected page: Page = { members: [] };
  private evaluated?: Evaluation;

  constructor(protected readonly options: SessionOptions) {
    const { rules, schema, installation } = options;
    this.driver = rules.driverOf?.(schema, installation?.nodeDriver?.spec.url) ?? driverOfSchema(schema);
    this.now = options.now ?? Date.now();
    options.accounts.subscribe(() => this.changed('catalogue'));
  }

  get evaluation(): Evaluation {
    const { installation = {}, rules } = this.options;
    this.evaluated ??= evaluate(
      { ...this.world, ...this.judgedPage, installation, edits: this.edits },
      rules,
    );
    return this.evaluated;
  }

  get summary(): SaveSummary {
    return saveSummaryOf(this.evaluation);
  }

  resultOf(id: string): MemberResult | undefined {
    return this.evaluation.members.find(({ member }) => member.id === id);
  }

  viewOf(id: string): FormView | undefined {
    const result = this.resultOf(id);
    return result && formViewOf(result, this.evaluation, this.opened.get(id) ?? {});
  }

  /** Takes the page as it is now. It must not change afterwards: pass a copy. */
  show(page: Page): void {
    const previous = this.page;
    this.page = page;
    for (const member of page.members) {
      this.options.accounts.open(member.current?.account);
      const before = previous.members.find(({ id }) => id === member.id);
      if (!before) this.welcome(member);
      else if (!isSameData([before.config, before.stored], [member.config, member.stored])) {
        this.edits.set(member.id, afterMove(before, member, this.editsOf(member), this.world));
      }
    }
    this.changed();
  }

  /** Takes a control's new value, in the shape of its `value`. */
  edit(id: string, key: Key, value: Typed): void {
    this.revise(id, (member) => afterTyping(member, this.editsOf(member), this.world, key, value));
  }

  repair(id: string, { patch }: Pick<Repair, 'patch'>): void {
    this.revise(id, (member) => afterPatch(member, this.editsOf(member), this.world, patch));
  }

  undo(id: string): void {
    this.revise(id, () => NO_EDITS);
  }

  /** Asks again for the lists that failed. */
  retry(id: string): void {
    void this.storeOf(id)?.load();
  }

  /** Asks again for all lists, to find what has been created in Hetzner since. */
  refresh(id: string): void {
    void this.storeOf(id)?.refresh();
  }

  /** Resolves once no list that could change the verdict on an edit is on its way. Each has its own time-out. */
  async settle(): Promise<void> {
    while (this.evaluation.members.some((result) => this.isAwaitingLists(result))) await this.nextChange();
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  protected nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const unsubscribe = this.subscribe(() => {
        unsubscribe();
        resolve();
      });
    });
  }

  protected get judgedPage(): Page {
    return this.page;
  }

  protected get world(): World {
    const { engine, accounts } = this.options;
    return { engine, driver: this.driver, catalogues: accounts.catalogues, now: this.now };
  }

  protected editsOf({ id }: Member): Edits {
    return this.edits.get(id) ?? NO_EDITS;
  }

  private storeOf(id: string): CatalogueStore | undefined {
    return this.options.accounts.find(this.resultOf(id)?.member.current?.account);
  }

  protected welcome(member: Member): void {
    this.opened.set(member.id, member.config);
  }

  private revise(id: string, next: (member: Member) => Edits): void {
    const member = this.page.members.find((each) => each.id === id);
    if (!member) return;
    this.edits.set(id, next(member));
    this.changed();
  }

  private isAwaitingLists({ member, config, lists, unchecked, findings }: MemberResult): boolean {
    const isSwitched = hasSwitchedAccount(member);
    if (member.mode === 'view' || (member.mode === 'edit' && config === member.config && !isSwitched))
      return false;
    if (unchecked.some(({ reason }) => reason === 'loading')) return true;
    // A list may yet bring a default or what was just created, and the stored account's may show an error as old.
    const stored = this.options.accounts.find(member.stored.account)?.state;
    const isLoading = lists.loading.length > 0 || (isSwitched && (stored?.loading.length ?? 0) > 0);
    return isLoading && findings.some(({ blocks }) => blocks);
  }

  protected changed(cause: Parameters<Listener>[0] = 'form'): void {
    this.evaluated = undefined;
    for (const listener of [...this.listeners]) listener(cause);
  }
}
