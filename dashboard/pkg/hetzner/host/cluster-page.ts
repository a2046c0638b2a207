import { shallowReactive, shallowRef, type ComponentInternalInstance } from 'vue';
import { differenceOf, installedDriver, isEqual, object, text } from '../../../../core/facts';
import { Accounts, saveSummaryOf } from '../../../../core/forms';
import { NO_CHOICES, poolAccountOf } from '../../../../core/planning';
import { Editor } from './adapter/editor';
import { guardWrites, type Outgoing } from './adapter/guard';
import { PoolEntries, type PoolEntry } from './adapter/pool-entries';
import { failureOf } from './api';
import { ClusterCopies, type Start } from './cluster-copies';
import { keepTraefik, startNewCluster } from './controls';
import { TRANSPORT } from './hetzner';
import { OpenCluster } from './open-cluster';
import { copyOf, type ClusterResource, type ConfigResource } from './resources';
import { cached, loadInstallation, loadSchema, type HostStore } from './store';
import { CLUSTER, MACHINE_CONFIG } from './types';

/** What the Dashboard passes to a machine-config component, as far as it is used. */
export interface PoolProps {
  mode: string;
  cluster: ClusterResource;
  machinePools: PoolEntry[];
  /** While Save is at work. Edit as YAML does not set it. */
  busy?: boolean;
}

/** What Rancher's API and the Dashboard put beside a machine config's own keys. */
const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'id', 'type', 'links', 'actions', '__clone'];

const STILL_LOADING = 'Nothing was saved, because the Hetzner form is still loading. Save again in a moment.';
const NOT_AS_PLANNED =
  'The save was stopped, because the Dashboard was about to store something other than this form has checked. Use Edit as YAML, and update the Hetzner extension.';

function describeMissing(parts: string[]): string {
  return `This Dashboard saves clusters in a way that the Hetzner extension does not know (it lacks ${parts.join(', ')}), so this form saves nothing. Use Edit as YAML, and update the extension.`;
}

function describeUnread(error: unknown): string {
  return `Rancher did not describe the Hetzner node driver (${failureOf(error).message}), so nothing can be saved. Check that the driver is active, then retry.`;
}

/** A cluster's page from the moment that its first pool form appears. It fails closed: only what a plan holds leaves it. */
export class ClusterPage {
  /** The pool forms that are mounted. The first of them shows what concerns the whole cluster. */
  readonly forms = shallowReactive<PoolProps[]>([]);
  readonly open = shallowRef<OpenCluster>();
  /** Why the page could not be opened, until a retry succeeds. */
  readonly failure = shallowRef<string>();
  /** Why the extension cannot save in this Dashboard. */
  readonly misfit?: string;
  readonly editor: Editor;
  readonly entries: PoolEntries;

  private readonly model: ClusterResource;
  private readonly start: Start;
  private readonly accounts = new Accounts(TRANSPORT);
  private readonly stops: (() => void)[] = [];
  private isClosed = false;

  constructor(
    { mode, cluster, machinePools }: PoolProps,
    private readonly store: HostStore,
    instance: ComponentInternalInstance | undefined,
  ) {
    this.model = cluster;

    this.editor = new Editor(instance, cluster);
    this.entries = new PoolEntries(machinePools);

    const untouched = copyOf({ type: CLUSTER, ...this.editor.shown });
    // A stored pool on a create page is the original's, of which this page is a clone.
    const isClone = !cluster.id && machinePools.some(({ create }) => !create);
    const opened = cluster.id
      ? (this.editor.opened ?? cached<ClusterResource>(store, CLUSTER, cluster.id))
      : isClone && cluster;
    this.start = {
      isViewed: mode === 'view',
      untouched,
      snapshot: opened ? { cluster: copyOf(opened), configs: this.entries.configs } : undefined,
    };

    if (!this.start.isViewed) {
      const liftGuard = guardWrites(store, (write) => this.objectionTo(write));
      const missing = [...this.editor.missing, ...(liftGuard ? [] : ['$axios'])];
      if (missing.length) this.misfit = describeMissing(missing);
      if (liftGuard) this.stops.push(liftGuard);
      if (opened) keepTraefik(cluster.spec, opened.spec);
      else startNewCluster(cluster.spec, machinePools, this.editor);
    }
    // Hetzner's lists need not wait for Rancher's schema.
    this.accounts.open(poolAccountOf(undefined, cluster));
    void this.load();
  }

  /** Why the Dashboard is left to itself, and must then save nothing. */
  get obstacle(): string | undefined {
    return this.misfit ?? this.failure.value ?? (this.open.value ? undefined : STILL_LOADING);
  }

  async load(): Promise<void> {
    const { store, editor, model, accounts } = this;
    this.failure.value = undefined;
    try {
      const [schema, installation] = await Promise.all([loadSchema(store), loadInstallation(store)]);
      if (this.isClosed || this.open.value) return;
      const driver = installedDriver(schema, installation.nodeDriver?.spec.url);
      const copies = new ClusterCopies(editor, model, this.entries, schema, this.start);
      const open = new OpenCluster(store, editor, model, copies, { driver, installation, accounts });
      this.stops.push(() => open.close());
      // The recipe needs the cluster's own save, and half of it would be worse than none.
      if (this.misfit) open.session.reviseRecipe({ choices: NO_CHOICES });
      else if (!this.start.isViewed) this.stops.push(editor.takeOver(open.saving));
      this.open.value = open;
    } catch (error) {
      console.error(error);
      this.failure.value = describeUnread(error);
    }
  }

  /**
   * What the Dashboard's own check of the pools is told. Where the extension cannot save, that stops Save. Edit as YAML
   * stays as a way out: the Dashboard then stores a new pool's config as the form shows it, and changes no other.
   */
  objections(): string[] {
    const { obstacle, isSaving, isClone } = this;
    const plan = this.open.value?.session.plan;
    if (!obstacle) return [];
    if (isSaving || isClone || (!plan && this.entries.addedIds.length)) return [obstacle];
    for (const { member, changes } of plan?.outcomes ?? []) this.entries.fill(member.id, changes);
    return plan ? saveSummaryOf(plan).blockers : [];
  }

  close(): void {
    this.isClosed = true;
    for (const stop of this.stops) stop();
    this.accounts.close();
  }

  private get isSaving(): boolean {
    return this.forms.some(({ busy }) => busy);
  }

  private get isClone(): boolean {
    return !this.model.id && this.start.snapshot !== undefined;
  }

  private objectionTo({ type, method, body }: Outgoing): string | undefined {
    const { obstacle } = this;
    const open = this.open.value;
    if (!obstacle)
      return isEqual(open?.saving.writes.outgoing, { method, body: copyOf(body) })
        ? undefined
        : NOT_AS_PLANNED;
    if (this.isSaving || this.isClone) return obstacle;
    if (type === CLUSTER) return typeof body === 'string' ? undefined : obstacle;

    const sent = object(body);
    const expected =
      method === 'post'
        ? open?.session.plan.writes.flatMap((write) =>
            write.action === 'create' && 'values' in write ? write.values : [],
          )
        : [copyOf(cached<ConfigResource>(this.store, MACHINE_CONFIG, text(sent.id)))];
    const isAsExpected = (values: object = {}): boolean =>
      differenceOf(values, sent).every(({ path: [key = ''] }) => ENVELOPE.includes(key));
    return method === 'delete' || expected?.some(isAsExpected) ? undefined : obstacle;
  }
}
