import type { Context, Problem, Subject } from '../checks/problem';
import { listOf, type Config } from '../driver/config';
import type { DriverSchema } from '../driver/schema';
import { FormSession } from '../form/session';
import type { FormView } from '../form/view';
import type { CatalogueStore } from '../hetzner/store';
import { capacityOf, checkAutoscaler, type Capacity } from './autoscaler';
import type { Surroundings } from './cluster';
import { checkCluster } from './cluster-checks';
import { checkInstallation, whyNoInlineUserData, type Installation } from './installation';
import { checkPinnedSchema, NOT_PINNED, unpinnedKeys } from './pinned-schema';
import { replacementOf, type Replacement } from './replacement';
import { checkSiblings, inheritedConfig } from './siblings';
import { largestSize } from './size';

export interface PoolOptions {
  schema: DriverSchema;
  /** The driver's keys of the machine config, as the Dashboard opened it. */
  stored: Config;
  isNew: boolean;
  installation: Installation;
  /** As the form opens. It must not change afterwards: pass a copy. */
  surroundings: Surroundings;
}

export interface PoolView extends FormView {
  replacement?: Replacement;
  capacity?: Capacity;
}

function contextOf({ pool }: Surroundings): Context {
  return { nodes: largestSize(pool), runsEtcd: pool.etcdRole === true, nodeLabels: pool.labels ?? {} };
}

/** One machine pool on a cluster's page: the common form, and what follows from the pool and its cluster. */
export class PoolSession {
  readonly form: FormSession;
  private readonly options: PoolOptions;
  private readonly unpinned: string[];
  private readonly written = new Set<string>();
  private surroundings: Surroundings;
  private store?: CatalogueStore;
  private storedCredentialId?: string;

  constructor(options: PoolOptions) {
    const { schema, stored, isNew, installation, surroundings } = (this.options = options);
    const noUserData = whyNoInlineUserData(installation);
    this.surroundings = surroundings;
    this.unpinned = unpinnedKeys(surroundings.pool, schema);
    this.form = new FormSession({
      engine: 'rke2',
      mode: isNew ? 'create' : 'edit',
      schema,
      stored,
      context: { ...contextOf(surroundings), userDataAlias: !noUserData },
      // In a pool that has nodes, following its labels would replace them on every label edit.
      mirrorsLabels: isNew,
      ignoredKeys: this.unpinned,
      extraChecks: (subject, asStored) => this.check(subject, asStored ? surroundings : this.surroundings),
      whyUnavailable: (key) => {
        if (this.unpinned.includes(key)) return NOT_PINNED;
        return key === 'userData' ? noUserData : undefined;
      },
    });
    if (isNew) this.form.apply(inheritedConfig(surroundings.siblings));
  }

  get view(): PoolView {
    const { view, config, changes, driver } = this.form;
    const { stored, isNew, surroundings } = this.options;
    const { pool } = this.surroundings;
    const catalogue = this.store?.state.catalogue ?? {};
    const subject: Subject = { config, stored, driver, catalogue, engine: 'rke2', now: Date.now() };
    const effective = isNew ? [] : Object.keys(changes).filter((key) => !this.unpinned.includes(key));
    return {
      ...view,
      replacement: replacementOf(subject, effective, { stored: surroundings.pool, current: pool }),
      capacity: capacityOf(subject, pool),
    };
  }

  update(surroundings: Surroundings): void {
    this.surroundings = surroundings;
    this.form.update(contextOf(surroundings));
  }

  /** The first credential that a pool is shown with counts as the one that it is stored with. */
  connect(credentialId: string, store: CatalogueStore | undefined): void {
    this.storedCredentialId ??= credentialId;
    this.store = store;
    this.form.connect(store, { isStoredAccount: credentialId === this.storedCredentialId });
  }

  /** Takes back every change to the config, so that no node is replaced. */
  undo(): void {
    const { stored } = this.options;
    const keys = Object.keys(this.form.changes);
    this.form.apply(
      Object.fromEntries(keys.map((key) => [key, key === 'serverLabel' ? listOf(stored, key) : stored[key]])),
    );
  }

  /** Writes the changed keys, and puts those that were changed back as they were: absent, null or empty. */
  writeTo(target: Config): void {
    const { changes } = this.form;
    const wanted = { ...this.options.stored, ...changes };
    for (const key of Object.keys(changes)) this.written.add(key);
    for (const key of this.written) {
      const value = wanted[key];
      if (value === undefined) delete target[key];
      else if (JSON.stringify(target[key]) !== JSON.stringify(value))
        target[key] = Array.isArray(value) ? [...value] : value;
    }
  }

  private check(subject: Subject, surroundings: Surroundings): Problem[] {
    return [
      ...checkInstallation(this.options.installation, subject.driver),
      ...checkPinnedSchema(subject, this.unpinned),
      ...checkSiblings(subject, surroundings),
      ...checkCluster(subject, surroundings),
      ...checkAutoscaler(subject, surroundings.pool),
    ];
  }
}
