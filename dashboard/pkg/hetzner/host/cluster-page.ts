import { shallowReactive, shallowRef, watch, type ComponentInternalInstance } from 'vue';
import type { ClusterSpec } from '../../../../core/cluster/spec';
import type { Config } from '../../../../core/driver/config';
import type { DriverSchema } from '../../../../core/driver/schema';
import type { Member, Mode, Setting } from '../../../../core/edit/member';
import type { Page } from '../../../../core/evaluation/input';
import type { ClusterView } from '../../../../core/form/cluster-view';
import type { FormView, SaveSummary } from '../../../../core/form/view';
import { NO_SETTINGS } from '../../../../core/recipe/settings';
import { ClusterSession } from '../../../../core/session/cluster-session';
import { factsOf, readConfigOf } from './cluster-facts';
import { baselineOf } from './editor';
import { holdAccounts } from './page-accounts';
import { copyOf, driverKeysOf, setDriverKeys, settingOf } from './pools';
import type { ClusterResource, PoolEntry, PoolProps } from './pools';
import { SpecWriter } from './spec-writer';
import { cached, loadInstallation, loadSchema, readAfresh, type HostStore } from './store';
import { TokenSecrets } from './token-secret';
import { CLUSTER } from './types';

/** What is fixed when a pool is first seen. A new one stays new when a half-done save has stored its config. */
interface Origin {
  mode: Mode;
  setting: Setting;
  config: Config;
}

/** Ties one session to the Dashboard's page: pools and cluster flow in, and each pool's config flows out. */
export class ClusterPage {
  /** The pool forms that are mounted. The first of them shows and does what concerns the whole cluster. */
  readonly forms = shallowReactive<PoolProps[]>([]);
  /** Undefined until Rancher has described the driver. */
  session?: ClusterSession;
  /** Resolves to false if Rancher could not describe the driver. */
  readonly opening: Promise<boolean>;
  readonly secrets: TokenSecrets;

  private readonly lists = holdAccounts();
  private readonly storedSpec?: ClusterSpec;
  private readonly origins = new Map<string, Origin>();
  /** Rancher's latest copy of each machine config, by its id. */
  private readonly storedConfigs = shallowReactive(new Map<string, Config>());
  private readonly missingConfigs = shallowReactive(new Set<string>());
  private readonly revision = shallowRef(0);
  private readonly stops: (() => void)[] = [];
  private writer?: SpecWriter;
  private schema: DriverSchema = {};
  private frame?: number;
  private isClosed = false;

  constructor(
    private lastProps: PoolProps,
    private readonly store: HostStore,
    private readonly editor: ComponentInternalInstance,
  ) {
    const { mode, cluster, credentialId } = lastProps;
    const stored =
      mode === 'create' ? undefined : (cached<ClusterResource>(store, CLUSTER, cluster.id) ?? cluster);
    this.storedSpec = copyOf(stored?.spec);
    this.secrets = new TokenSecrets(store);
    // Hetzner's lists need not wait for Rancher's schema.
    this.lists.accounts.open(credentialId ? { credentialId } : undefined);
    this.opening = this.open().catch((error: unknown) => {
      console.error(error);
      return false;
    });
  }

  /** Reactive, as is `viewOf`. */
  get summary(): SaveSummary | undefined {
    return this.revision.value ? this.session?.summary : undefined;
  }

  get view(): ClusterView | undefined {
    return this.revision.value ? this.session?.clusterView : undefined;
  }

  get entries(): PoolEntry[] {
    return this.props.machinePools;
  }

  viewOf({ id }: PoolEntry): FormView | undefined {
    return this.revision.value ? this.session?.viewOf(id) : undefined;
  }

  /** Asks Rancher for every config that it holds, since the page may have missed a change or a reply. */
  async readConfigs(): Promise<void> {
    const configs = this.entries.flatMap(({ config, remove }) => (config?.id && !remove ? config : []));
    const copies = await Promise.all(configs.map((config) => readAfresh(this.store, config)));
    configs.forEach(({ id = '' }, index) => this.remember(id, copies[index] ?? {}));
    this.session?.show(this.describe());
  }

  /** Brings the forms and the configs up to date with the session. */
  publish(): void {
    if (this.frame) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.revision.value++;
    this.write();
  }

  close(): void {
    this.isClosed = true;
    for (const stop of this.stops) stop();
    this.writer?.close();
    this.lists.release();
  }

  /** A form's props stop following the page when it is unmounted. */
  get props(): PoolProps {
    this.lastProps = this.forms[0] ?? this.lastProps;
    return this.lastProps;
  }

  private async open(): Promise<boolean> {
    const [schema, installation] = await Promise.all([loadSchema(this.store), loadInstallation(this.store)]);
    if (this.isClosed) return false;
    const { accounts } = this.lists;
    const session = new ClusterSession({ schema, accounts, installation });
    this.writer = new SpecWriter(
      {
        cluster: this.props.cluster,
        stored: this.storedSpec,
        settings: () => (this.revision.value ? session.settings : NO_SETTINGS),
        isSaving: () => Boolean(this.props.busy),
        additions: () => session.additions,
      },
      this.editor,
    );
    this.schema = schema;
    this.session = session;
    this.stops.push(
      session.subscribe((cause) => {
        // Lists arrive in bursts, and rendering each would hold up those that make the form usable.
        if (cause === 'catalogue') this.frame ??= requestAnimationFrame(() => this.publish());
        else this.publish();
      }),
    );
    this.follow(session);
    for (const entry of this.entries.filter(({ config }) => !config)) {
      void readConfigOf(this.store, this.props.cluster, entry.pool).then(
        ({ isMissing }) => isMissing && this.missingConfigs.add(entry.id),
      );
    }
    return true;
  }

  /** The sources are text, which is both a deep copy and a value that a watcher can compare. */
  private follow(session: ClusterSession): void {
    this.stops.push(
      watch(
        () => JSON.stringify(this.describe()),
        (text) => session.show(JSON.parse(text)),
        { immediate: true },
      ),
      watch(
        () => JSON.stringify(this.cachedConfigs()),
        (text) => Object.entries<Config>(JSON.parse(text)).forEach(([id, each]) => this.remember(id, each)),
      ),
      // Once a new config is saved, it is the store's own copy, which each word from Rancher overwrites.
      watch(
        () => JSON.stringify(this.entries.map(({ config }) => driverKeysOf(config ?? {}, this.schema))),
        () => this.write(),
      ),
      // Just before saving, Rancher 2.10 replaces a config by a merge with the stored one, item by item,
      // which brings back entries that were removed from a list. This runs between that merge and the request.
      watch(
        () => this.entries.map(({ config }) => config),
        () => this.write(),
        { flush: 'sync' },
      ),
    );
  }

  private cachedConfigs(): Record<string, Config> {
    const configs: Record<string, Config> = {};
    for (const { config } of this.entries) {
      const copy = config?.id && cached<Config>(this.store, config.type, config.id);
      if (config?.id && copy && copy !== config) configs[config.id] = driverKeysOf(copy, this.schema);
    }
    return configs;
  }

  private remember(configId: string, resource: Config): void {
    const config = driverKeysOf(resource, this.schema);
    this.storedConfigs.set(configId, config);
    const baseline = baselineOf(this.editor, configId);
    if (baseline) setDriverKeys(baseline, config, this.schema);
  }

  private originOf(entry: PoolEntry): Origin {
    const { mode, credentialId } = this.props;
    const storedCredentialId = this.storedSpec?.cloudCredentialSecretName;
    const origin = this.origins.get(entry.id) ?? {
      // A stored config on a create page is the original's, of which this page is a clone.
      mode: entry.create ? 'create' : mode === 'edit' ? 'edit' : 'view',
      setting: settingOf(entry.pool, entry.create ? credentialId : storedCredentialId),
      config: driverKeysOf(entry.config ?? {}, this.schema),
    };
    this.origins.set(entry.id, origin);
    return origin;
  }

  private memberOf(entry: PoolEntry): Member {
    const { mode, setting, config } = this.originOf(entry);
    const latest = mode === 'create' ? undefined : this.storedConfigs.get(entry.config?.id ?? '');
    const current = entry.remove ? undefined : settingOf(entry.pool, this.props.credentialId);
    return { id: entry.id, mode, config: latest ?? config, stored: setting, current };
  }

  private describe(): Page {
    const members = this.entries.filter(({ config }) => config).map((entry) => this.memberOf(entry));
    const { mode, cluster } = this.props;
    const isClone = mode === 'create' && members.some((member) => member.mode !== 'create');
    const facts = { ...factsOf(cluster, this.entries, this.missingConfigs), isClone };
    const current = this.writer?.spec ?? cluster.spec;
    return { members, cluster: copyOf({ ...facts, stored: this.storedSpec, current }) };
  }

  private write(): void {
    for (const { id, config } of this.entries) {
      const result = this.session?.resultOf(id);
      if (!config || !result) continue;
      setDriverKeys(config, { ...result.member.config, ...result.changes }, this.schema);
    }
  }
}
