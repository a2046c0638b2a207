import { CLUSTER_RULES } from '../checks';
import { distributionOf } from '../cluster/distribution';
import type { ClusterSpec } from '../cluster/spec';
import { addressingOf } from '../driver/addressing';
import { listOf, textOf, type Config } from '../driver/config';
import { outcomeOf } from '../edit/edits';
import { isStored, type Member, type World } from '../edit/member';
import type { Page } from '../evaluation/input';
import { clusterViewOf, type ClusterView } from '../form/cluster-view';
import type { FormView, SaveSummary } from '../form/view';
import { listsOf } from '../hetzner/account';
import { findOrCreate, type Creatable, type Wanted } from '../hetzner/creation';
import { networksOf } from '../hetzner/lookup';
import { credentialRoute } from '../hetzner/routes';
import type { CatalogueState } from '../hetzner/store';
import { additionsOf, addressSourceOf, clusterLabelOf } from '../recipe';
import type { AddressSource } from '../recipe/address-script';
import { tokenSecretOf, type TokenSecret } from '../recipe/controller';
import { addressLayer, sourceFor } from '../recipe/layer';
import { grantedOf, lackOf, obstaclesOf, type Lack, type Obstacles } from '../recipe/offer';
import { choicesOf, DEFAULT_CHOICES, type Choices, type Recipe } from '../recipe/recipe';
import { CONTROLLER_SETTINGS, NO_SETTINGS, type Settings } from '../recipe/settings';
import { splitUserData, withAddressScript } from '../recipe/user-data';
import { PoolsSession } from './pools-session';
import type { SessionOptions } from './session';

const RANGE_UNKNOWN =
  "The nodes will use their public addresses, because the network's range could not be read from Hetzner.";

/** A session for a cluster's page, which also holds the recipe's choices. Only a new cluster takes any. */
export class ClusterSession extends PoolsSession {
  private wanted = DEFAULT_CHOICES;
  private token = '';
  private administrators = '';
  private preparing: { isBusy: boolean; failure?: string } = { isBusy: false };
  /** The label that names the cluster, as each new pool was last given it. */
  private readonly clusterLabels = new Map<string, string>();
  private readonly views = new Map<string, { signature: string; lists: CatalogueState; view?: FormView }>();
  private secretSuffix = { content: '', suffix: '' };

  constructor(options: Omit<SessionOptions, 'engine' | 'rules'>) {
    super({ ...options, engine: 'rke2', rules: CLUSTER_RULES });
  }

  get clusterView(): ClusterView {
    const { evaluation, recipe, obstacles, lack, token, administrators, preparing, additions } = this;
    const offer = { recipe, obstacles, lack, token, administrators, preparing, additions };
    const configs = evaluation.members.map(({ config }) => config);
    return clusterViewOf(evaluation, this.isNew ? offer : choicesOf(this.spec, configs));
  }

  override get summary(): SaveSummary {
    const summary = super.summary;
    const { privateAddresses, network } = this.recipe;
    const [first] = this.evaluation.members;
    const isUnknown = first?.lists.failures.networks && listOf(first.config, 'networks').length > 0;
    const isInDoubt = this.isNew && privateAddresses && !network && isUnknown;
    return isInDoubt ? { ...summary, doubts: [...summary.doubts, RANGE_UNKNOWN] } : summary;
  }

  /** For the page to write into the cluster at once, since Rancher's own controls show them. */
  get settings(): Settings {
    return this.isNew && this.recipe.controller
      ? CONTROLLER_SETTINGS[distributionOf(this.spec)]
      : NO_SETTINGS;
  }

  /** The keys of `rkeConfig` that are to be saved in place of the page's own. */
  get additions(): ClusterSpec['rkeConfig'] {
    return this.isNew ? additionsOf(this.spec, this.recipe) : {};
  }

  /** To be stored before the cluster. */
  secretIn(namespace: string): { secret: TokenSecret; token: string } | undefined {
    const token = this.token.trim();
    if (!this.isNew || !this.recipe.controller) return undefined;
    return { secret: tokenSecretOf(this.recipe, { name: this.name, namespace }, token), token };
  }

  /** The same object for as long as nothing in that pool has changed, so that an edit redraws one pool, not all. */
  override viewOf(id: string): FormView | undefined {
    const result = this.resultOf(id);
    if (!result) return undefined;
    const { subject, lists, ...facts } = result;
    const signature = JSON.stringify([facts, this.evaluation.tokens]);
    const last = this.views.get(id);
    const view = last?.signature === signature && last.lists === lists ? last.view : super.viewOf(id);
    this.views.set(id, { signature, lists, view });
    return view;
  }

  override show(page: Page): void {
    super.show(page);
    for (const member of page.members) if (member.mode === 'create') this.labelWithCluster(member);
  }

  choose(key: keyof Choices, value: boolean): void {
    this.wanted = { ...this.wanted, [key]: value };
    this.changed();
  }

  typeToken(token: string): void {
    this.token = token;
    this.changed();
  }

  typeAdministrators(text: string): void {
    this.administrators = text;
    this.changed();
  }

  /** Creates the network and the firewall that are lacking, and attaches them to every pool. */
  async prepare(): Promise<void> {
    const { network, firewall, fault } = this.lack ?? {};
    if (this.preparing.isBusy || fault) return;
    this.preparing = { isBusy: true };
    this.changed();
    try {
      if (network) await this.provide('network', network);
      if (firewall) await this.provide('firewall', firewall);
      this.preparing = { isBusy: false };
    } catch (error) {
      this.preparing = { isBusy: false, failure: (error as Error).message };
    }
    this.changed();
  }

  override async settle(): Promise<void> {
    while (this.preparing.isBusy) await this.nextChange();
    return super.settle();
  }

  protected override get world(): World {
    return { ...super.world, layer: addressLayer(this.addressSource) };
  }

  protected override get judgedPage(): Page {
    const { cluster } = this.page;
    if (!cluster) return this.page;
    const current = { ...this.spec, rkeConfig: { ...this.spec.rkeConfig, ...this.additions } };
    const lacksControllerToken = this.isNew && this.recipe.controller && !this.token.trim();
    const unmergedPools = this.page.members
      .filter((member) => this.isUnmerged(member))
      .map(({ current }) => current?.pool?.name);
    return { ...this.page, cluster: { ...cluster, current, lacksControllerToken, unmergedPools } };
  }

  private isUnmerged(member: Member): boolean {
    const edits = this.editsOf(member);
    const source = edits.draft.userData && sourceFor(member, this.addressSource);
    return Boolean(
      source && !withAddressScript(textOf(outcomeOf(member, edits, this.world).own, 'userData'), source),
    );
  }

  private get spec(): ClusterSpec {
    return this.page.cluster?.current ?? {};
  }

  private get name(): string {
    return this.page.cluster?.name ?? '';
  }

  private get isNew(): boolean {
    return !this.page.cluster?.stored && !this.page.cluster?.isClone;
  }

  private get obstacles(): Obstacles {
    return obstaclesOf(this.spec, this.options.installation ?? {}, this.wanted);
  }

  /** The first pool gives the network and the location. */
  private get recipe(): Recipe {
    const first = this.page.members.find(({ current }) => current);
    const world = super.world;
    const config: Config = first ? outcomeOf(first, this.editsOf(first), world).config : {};
    const [network] = networksOf(config, listsOf(world.catalogues, first?.current?.account).catalogue);
    const choices = grantedOf(this.wanted, this.obstacles);
    const secretName = this.secretNameFor([
      this.name,
      this.token.trim(),
      choices.privateAddresses && network?.id,
    ]);
    return { ...choices, network, location: textOf(config, 'serverLocation'), secretName };
  }

  /** A Secret's creator may not be allowed to change it, so other content gets another name. */
  private secretNameFor(parts: unknown[]): string {
    const content = JSON.stringify(parts);
    if (content !== this.secretSuffix.content) {
      this.secretSuffix = { content, suffix: Math.random().toString(36).slice(2, 7).padEnd(5, '0') };
    }
    return `${this.name}-hcloud-${this.secretSuffix.suffix}`;
  }

  /** A pool that is added to a running cluster gets private addresses if the others set theirs by cloud-init. */
  private get addressSource(): AddressSource | undefined {
    if (this.isNew) return addressSourceOf(this.spec, this.recipe);
    if (this.page.members.every(isStored)) return undefined;
    const configs = this.page.members.filter(isStored).map(({ config }) => config);
    const [ours] = configs.flatMap((config) => splitUserData(textOf(config, 'userData')).source ?? []);
    const isPrivate = choicesOf(this.spec, configs).privateAddresses;
    const needsScript = isPrivate && configs.some((config) => addressingOf(config).hasPublicAddress);
    return ours ?? (needsScript ? addressSourceOf(this.spec, this.recipe) : undefined);
  }

  private get lack(): Lack | undefined {
    const { name, spec, recipe, administrators } = this;
    const pools = this.evaluation.members.map(({ subject }) => subject);
    return this.isNew ? lackOf({ name, spec, pools, recipe, administrators }) : undefined;
  }

  /** The label follows the cluster's name, until someone removes or changes it. */
  private labelWithCluster({ id }: Member): void {
    const label = clusterLabelOf(this.name);
    const previous = this.clusterLabels.get(id);
    if (!label || label === previous || !this.driver.schema.serverLabel) return;
    this.clusterLabels.set(id, label);
    const rows = this.resultOf(id)?.ownServerLabels ?? [];
    const hasOwn = rows.some((row) => row.startsWith('cluster='));
    if (previous)
      this.edit(
        id,
        'serverLabel',
        rows.map((row) => (row === previous ? label : row)),
      );
    else if (!hasOwn) this.edit(id, 'serverLabel', [label, ...rows]);
  }

  private async provide(kind: Creatable, wanted: Wanted): Promise<void> {
    const key = `${kind}s` as const;
    const { accounts } = this.options;
    const account = this.evaluation.members[0]?.member.current?.account;
    const store = accounts.find(account);
    if (!store || !account || !('credentialId' in account)) return;

    const id = await findOrCreate(kind, wanted, credentialRoute(account.credentialId), accounts.transport);
    // A list that was already on its way would lack it.
    await store.arrival([key]);
    await store.refresh([key]);
    for (const { member, config } of this.evaluation.members) {
      const takesIt = kind === 'network' || addressingOf(config).hasPublicAddress;
      if (!takesIt || accounts.find(member.current?.account) !== store) continue;
      this.repair(member.id, { patch: { [key]: [...new Set([...listOf(config, key), id])] } });
    }
  }
}
