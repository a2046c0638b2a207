import type { Repair } from '../checks/finding';
import { TEMPLATE_RULES } from '../checks/template-rules';
import { onlyKnownTo } from '../driver/compatibility';
import { changesBetween, hasSameEffect, keysOf, textOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import type { DriverSchema } from '../driver/schema';
import type { Mode, Setting } from '../edit/member';
import { cleanNodeLabels, type Typed } from '../edit/typing';
import type { MemberResult } from '../evaluation/evaluate';
import { describeChanges } from '../form/changes';
import type { FormView, SaveSummary } from '../form/view';
import { keyOf, type Account, type Transport } from '../hetzner/account';
import { rejectionOf } from '../hetzner/store';
import { formatLabel, labelsOf, type NodeLabels } from '../labels/grammar';
import { mergeLabels } from '../labels/mirror';
import { Accounts } from './accounts';
import { Session, type Listener } from './session';

/** The parts of a node template that the form has a say in. */
export interface Template {
  /** The driver's keys, as Rancher's API shows them. */
  config: Config;
  nodeLabels: NodeLabels;
  /** Empty for none. */
  credentialId: string;
}

export interface TemplateOptions {
  mode: Exclude<Mode, 'view'>;
  schema: DriverSchema;
  stored: Template;
  transport: Transport;
  now?: number;
}

export interface AccountView {
  /** As typed. */
  token: string;
  credentialId: string;
  /** Rancher holds a token that it never returns, and keeps it unless another is entered. */
  hasWriteOnlyToken: boolean;
  /** Hetzner has accepted exactly the token that is entered. */
  isTokenAccepted: boolean;
}

const ID = 'template';

function accountOf(credentialId: string, token: string): Account | undefined {
  if (credentialId) return { credentialId };
  return token.trim() ? { token: token.trim() } : undefined;
}

function labelText(labels: NodeLabels): string {
  return labelsOf(labels).map(formatLabel).sort().join();
}

/** A change in Rancher's copy is no news if the form shows the same value already, as after a lost reply. */
export function isNews(opened: unknown, shown: unknown, newer: unknown): boolean {
  return !hasSameEffect(opened, newer) && !hasSameEffect(shown, newer);
}

/** A session for one node template, whose account and labels are the form's own to hold. */
export class TemplateSession {
  readonly mode: TemplateOptions['mode'];
  private readonly accounts: Accounts;
  private readonly session: Session;
  private stored: Template;
  private labels: NodeLabels;
  private credentialId: string;
  private dockerInstallUrl?: string;
  /** The account whose lists are on show. It lags behind a token that is typed but not yet sent. */
  private connected?: Account;

  constructor({ mode, schema, stored, transport, now }: TemplateOptions) {
    this.mode = mode;
    this.stored = stored;
    this.labels = stored.nodeLabels;
    this.credentialId = stored.credentialId;
    this.connected = this.storedAccount;
    this.accounts = new Accounts(transport);
    this.session = new Session({
      engine: 'rke1',
      rules: TEMPLATE_RULES,
      schema,
      accounts: this.accounts,
      now,
    });
    this.show();
  }

  get view(): FormView {
    return this.session.viewOf(ID) as FormView;
  }

  get summary(): SaveSummary {
    return this.session.summary;
  }

  get account(): AccountView {
    const { token, credentialId } = this;
    const { lists } = this.result;
    const isAnswered = Object.keys(lists.catalogue).length > 0 && !rejectionOf(lists);
    return {
      token,
      credentialId,
      hasWriteOnlyToken: this.hasWriteOnlyToken,
      isTokenAccepted: isAnswered && keyOf(this.connected) === keyOf(accountOf('', token)),
    };
  }

  /** The template as Rancher will hold it after saving. */
  get template(): Template {
    return { config: this.result.config, nodeLabels: this.labels, credentialId: this.credentialId };
  }

  /** The keys of the config whose effect differs from Rancher's copy. */
  get changes(): Config {
    return this.result.changes;
  }

  /** The `hetznerConfig` of the POST or PUT. */
  get payload(): Config {
    const { config, changes } = this.result;
    // What Rancher shows is padded with defaults, which a PUT would store as new flags. It refuses an empty config.
    const payload: Config =
      this.mode === 'edit'
        ? { serverType: config.serverType, ...changes }
        : { ...config, serverLabel: config.serverLabel ?? [] };
    if (this.credentialId) delete payload.apiToken;
    return onlyKnownTo(this.session.driver.schema, payload);
  }

  edit(key: Key, value: Typed): void {
    this.session.edit(ID, key, value);
  }

  repair(repair: Pick<Repair, 'patch'>): void {
    this.session.repair(ID, repair);
  }

  setNodeLabels(labels: NodeLabels): void {
    this.labels = cleanNodeLabels(labels);
    this.show();
  }

  setDockerInstallUrl(url: string): void {
    this.dockerInstallUrl = url;
    this.show();
  }

  /** Sends the token nowhere. The lists on show stay, unless they are another's refusal or this token's are at hand. */
  typeToken(token: string): void {
    this.edit('apiToken', token);
    const { entered } = this;
    const isAtHand = entered ? this.accounts.find(entered) !== undefined : this.hasWriteOnlyToken;
    if (isAtHand) this.connected = entered;
    else if (rejectionOf(this.result.lists)) this.connected = undefined;
    this.show();
  }

  /** An empty id goes back to the stored token. */
  pickCredential(id: string): void {
    if (id === this.credentialId) return;
    this.credentialId = id;
    this.edit('apiToken', textOf(this.stored.config, 'apiToken'));
    this.connect();
  }

  /** Asks for the entered account's lists, or again for those that failed. */
  connect(): void {
    this.connected = this.entered;
    this.show();
    this.session.retry(ID);
  }

  refresh(): void {
    this.session.refresh(ID);
  }

  /** Before saving: waits for Hetzner's word on the edit and on its account, even one that was never sent. */
  settle(): Promise<void> {
    if (keyOf(this.entered) !== keyOf(this.connected)) this.connect();
    return this.session.settle();
  }

  /** Lays the edits over a newer copy of the template. Returns what the user has yet to see of it, by name. */
  moveOn(newer: Template): string[] {
    const news = this.newsIn(newer);
    const wasConnectedAsStored = keyOf(this.connected) === keyOf(this.storedAccount);
    this.labels = mergeLabels(this.stored.nodeLabels, this.labels, newer.nodeLabels);
    if (this.credentialId === this.stored.credentialId) this.credentialId = newer.credentialId;
    this.stored = newer;
    if (wasConnectedAsStored) this.connected = this.storedAccount;
    this.show();
    return news;
  }

  subscribe(listener: Listener): () => void {
    return this.session.subscribe(listener);
  }

  /** Stops all requests. */
  close(): void {
    this.accounts.close();
  }

  private get result(): MemberResult {
    return this.session.resultOf(ID) as MemberResult;
  }

  private get token(): string {
    const { edits, config } = this.result;
    const edit = edits.draft.apiToken;
    return edit && 'typed' in edit ? String(edit.typed) : textOf(config, 'apiToken');
  }

  private get entered(): Account | undefined {
    return accountOf(this.credentialId, this.token);
  }

  private get storedAccount(): Account | undefined {
    return accountOf(this.stored.credentialId, textOf(this.stored.config, 'apiToken'));
  }

  private get hasWriteOnlyToken(): boolean {
    const isPassword = this.session.driver.schema.apiToken?.type === 'password';
    return this.mode === 'edit' && !this.stored.credentialId && isPassword;
  }

  private newsIn({ config, nodeLabels, credentialId }: Template): string[] {
    const { stored, result } = this;
    const keys = keysOf(changesBetween(stored.config, config)).filter((key) =>
      isNews(stored.config[key], result.config[key], config[key]),
    );
    const { tokens } = this.session.evaluation;
    const changes = describeChanges(result.subject, keys, [stored.config, config], tokens);
    const news = changes.map(({ key, label, detail }) =>
      key === 'apiToken' ? label : `${label} (${detail})`,
    );
    if (isNews(stored.credentialId, this.credentialId, credentialId)) news.push('Cloud Credential');
    if (isNews(labelText(stored.nodeLabels), labelText(this.labels), labelText(nodeLabels)))
      news.push('Labels');
    return news;
  }

  private show(): void {
    const settingOf = (
      account: Account | undefined,
      credentialId: string,
      nodeLabels: NodeLabels,
    ): Setting => ({
      account,
      nodeLabels,
      dockerInstallUrl: this.dockerInstallUrl,
      hasHiddenToken: credentialId !== '' || this.hasWriteOnlyToken,
    });
    const { config, credentialId, nodeLabels } = this.stored;
    const stored = settingOf(this.storedAccount, credentialId, nodeLabels);
    const current = settingOf(this.connected, this.credentialId, this.labels);
    this.session.show({ members: [{ id: ID, mode: this.mode, config, stored, current }] });
  }
}
