import type { Context, Problem, Subject } from '../checks/problem';
import { listOf, type Config } from '../driver/config';
import { driverOfSchema, type Driver } from '../driver/schema';
import { describeNodePrice } from '../hetzner/prices';
import { NOT_CONNECTED, type CatalogueStore } from '../hetzner/store';
import { formatLabel, type NodeLabels } from '../labels/grammar';
import { mirrorable } from '../labels/mirror';
import { firewallSelections, loadBalancerSelections } from '../labels/selection';
import { describeConnection, tokenFailureOf } from './connection';
import { buildSections } from './controls';
import { Draft, type DraftOptions } from './draft';
import { previewFlags } from './flag-preview';
import { cleanNodeLabels } from './input';
import { judge, type ExtraChecks } from './judge';
import type { FormView } from './view';

export interface SessionOptions extends DraftOptions {
  /** As it is stored. `update` brings later changes. */
  context?: Context;
  /** Whether changes to the node labels are repeated on the servers. */
  mirrorsLabels: boolean;
  extraChecks?: ExtraChecks;
  /** A reason of the shell's own why an unset field cannot be used. */
  whyUnavailable?: (key: string) => string | undefined;
  /** Keys that Rancher drops before it runs the driver, and that the flag preview therefore leaves out. */
  ignoredKeys?: readonly string[];
  now?: number;
}

type Listener = (cause: 'form' | 'catalogue') => void;

interface Outcome {
  changes: Config;
  config: Config;
  view: FormView;
}

/** One open form. A shell renders `view`, reports what the user does, and saves `changes`. */
export class FormSession {
  readonly driver: Driver;
  private readonly options: SessionOptions;
  private readonly now: number;
  private readonly draft: Draft;
  private readonly listeners = new Set<Listener>();
  private context: Context;
  private store?: CatalogueStore;
  private isStoredAccount = true;
  private unsubscribe?: () => void;
  private outcome?: Outcome;

  constructor(options: SessionOptions) {
    this.options = options;
    this.now = options.now ?? Date.now();
    this.driver = driverOfSchema(options.schema);
    this.context = options.context ?? {};
    this.draft = new Draft({ ...options, schema: this.driver.schema }, this.mirroredNodeLabels());
  }

  get view(): FormView {
    return this.current().view;
  }

  /** The keys to write. Empty for an untouched edit. A key that was changed back drops out again. */
  get changes(): Config {
    return this.current().changes;
  }

  /** The config that Rancher will hold after saving. */
  get config(): Config {
    return this.current().config;
  }

  /** Why the config cannot be saved yet. */
  get blockers(): string[] {
    return this.view.problems.filter(({ blocks }) => blocks).map(({ message }) => message);
  }

  /** Takes a control's new value, in the shape of its `value`. */
  edit(key: string, value: string | string[] | boolean): void {
    this.draft.edit(key, value);
    this.changed();
  }

  repair({ repair }: Problem): void {
    this.apply(repair?.patch ?? {});
  }

  /** Sets config keys as they are to be stored, for changes that come from no control. */
  apply(patch: Config): void {
    this.draft.apply(patch);
    this.changed();
  }

  /** With no argument it only works the view out again, for when `extraChecks` has news. */
  update(context: Context = {}): void {
    this.context = { ...this.context, ...context };
    if (context.nodeLabels) this.context.nodeLabels = cleanNodeLabels(context.nodeLabels);
    this.draft.nodeLabels = this.mirroredNodeLabels();
    this.changed();
  }

  /** Shows another project's lists, or none. Pass `isStoredAccount: false` for a token or credential that is new. */
  connect(store: CatalogueStore | undefined, { isStoredAccount = true } = {}): void {
    this.unsubscribe?.();
    this.store = store;
    this.isStoredAccount = isStoredAccount;
    this.unsubscribe = store?.subscribe(() => this.changed('catalogue'));
    this.retry();
    this.changed();
  }

  retry(): void {
    void this.store?.load();
  }

  subscribe(listener: Listener): void {
    this.listeners.add(listener);
  }

  /** Leaves the store running, since other forms may share it. */
  dispose(): void {
    this.unsubscribe?.();
    this.listeners.clear();
  }

  private mirroredNodeLabels(): NodeLabels {
    return (this.options.mirrorsLabels && this.context.nodeLabels) || {};
  }

  private changed(cause: Parameters<Listener>[0] = 'form'): void {
    this.outcome = undefined;
    for (const listener of this.listeners) listener(cause);
  }

  private current(): Outcome {
    return (this.outcome ??= this.evaluate());
  }

  private evaluate(): Outcome {
    const { engine, mode, stored, context, extraChecks, whyUnavailable } = this.options;
    const { driver, now, draft } = this;
    const state = this.store?.state ?? NOT_CONNECTED;
    const { catalogue, loading } = state;
    draft.updateDefaults(catalogue, now);
    const changes = draft.changes();
    const config = draft.config(changes);
    const shown = draft.shown(config);
    const subject: Subject = { ...this.context, config, engine, driver, catalogue, now };
    if (mode === 'edit') subject.stored = stored;

    const rejection = tokenFailureOf(state);
    const { isStoredAccount } = this;
    const problems = judge({
      subject,
      shown,
      rejection,
      isStoredAccount,
      storedContext: context,
      extraChecks,
    });
    const opened = mode === 'create' ? {} : stored;
    const sections = buildSections({ subject, opened, shown, loading, problems, whyUnavailable });
    const placed = sections.flatMap(({ controls }) => controls.flatMap((control) => control.problems));
    const entries = listOf(config, 'serverLabel');
    const view: FormView = {
      connection: describeConnection(state),
      sections,
      problems,
      otherProblems: problems.filter((problem) => !placed.includes(problem)),
      mirroredLabels: mirrorable(draft.nodeLabels)
        .map(formatLabel)
        .filter((entry) => entries.includes(entry)),
      selections: [...loadBalancerSelections(config, catalogue), ...firewallSelections(config, catalogue)],
      flags: previewFlags(subject, this.options.ignoredKeys),
      price: describeNodePrice(config, catalogue),
    };
    return { changes, config, view };
  }
}
