import type { Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { driverOfSchema, type DriverSchema } from '../driver/schema';
import { keyOf, type Transport } from '../hetzner/account';
import type { NodeLabels } from '../labels/grammar';
import type { Repair } from '../model/finding';
import { accountOf, type Template } from '../model/template';
import type { TemplateDraft } from '../plan/draft';
import type { TemplatePlan } from '../plan/plan';
import { planTemplate, TEMPLATE_ID } from '../plan/template';
import {
  connected,
  enteredAccountOf,
  overNewerTemplate,
  withCredential,
  withPage,
  withToken,
} from '../plan/template-draft';
import { cleanNodeLabels, type Typed } from '../plan/typing';
import { accountViewOf, type AccountView } from '../view/account';
import type { Change, FormView } from '../view/form-view';
import { templateNews } from '../view/news';
import { formViewOf } from '../view/present';
import { Accounts } from './accounts';
import { Session, type Listener } from './session';

/** A node template as Rancher's API shows it. */
export type ShownTemplate = Pick<Template, 'config' | 'labels' | 'credentialId'>;

export interface TemplateOptions {
  mode: 'create' | 'clone' | 'edit';
  schema: DriverSchema;
  opened: ShownTemplate;
  transport: Transport;
  now?: number;
}

/** What a person can do in the dialog of one node template. */
export class TemplateSession {
  readonly mode: TemplateOptions['mode'];
  private readonly session: Session<Template, TemplateDraft, TemplatePlan>;
  private readonly openedConfig: Config;

  constructor(private readonly options: TemplateOptions) {
    const { mode, schema, transport, now } = options;
    this.mode = mode;
    const page = this.templateOf(options.opened);
    const draft: TemplateDraft = {
      page,
      base: mode === 'create' ? undefined : page,
      account: accountOf(page),
      edits: {},
    };
    const surroundings = {
      driver: driverOfSchema(schema),
      installation: {},
      accounts: new Accounts(transport),
      now,
    };
    this.openedConfig = page.config;
    this.session = new Session(
      planTemplate,
      { stored: mode === 'edit' ? page : undefined, draft },
      surroundings,
    );
    this.hold(draft);
  }

  get plan(): TemplatePlan {
    return this.session.plan;
  }

  get view(): FormView {
    return formViewOf(this.plan.outcomes[0], this.plan, this.openedConfig);
  }

  get account(): AccountView {
    return accountViewOf(this.session.stored, this.session.draft, this.plan);
  }

  edit(key: Key, value: Typed): void {
    this.session.edit(TEMPLATE_ID, key, value);
  }

  repair(repair: Pick<Repair, 'patch'>): void {
    this.session.repair(TEMPLATE_ID, repair);
  }

  setNodeLabels(labels: NodeLabels): void {
    this.hold(withPage(this.session.draft, { labels: cleanNodeLabels(labels) }));
  }

  setDockerInstallUrl(dockerInstallUrl: string): void {
    this.hold(withPage(this.session.draft, { dockerInstallUrl }));
  }

  /** Sends the token nowhere. */
  typeToken(token: string): void {
    const { stored, draft, world } = this.session;
    this.hold(withToken(stored, draft, world, token));
  }

  /** An empty id goes back to the token. */
  pickCredential(id: string): void {
    if (id === this.plan.template.credentialId) return;
    this.hold(withCredential(this.session.stored, this.session.draft, id));
    this.session.retry(TEMPLATE_ID);
  }

  /** Asks for the entered account's lists, or again for those that failed. */
  connect(): void {
    this.hold(connected(this.session.stored, this.session.draft));
    this.session.retry(TEMPLATE_ID);
  }

  refresh(): void {
    this.session.refresh(TEMPLATE_ID);
  }

  /** Before saving: waits for Hetzner's word on the edit and on its account, even one that was never sent. */
  settle(): Promise<void> {
    const { stored, draft } = this.session;
    if (keyOf(enteredAccountOf(stored, draft)) !== keyOf(draft.account)) this.connect();
    return this.session.settle();
  }

  /** Lays the draft over a newer copy of the stored template. Returns what the user has yet to see of it. */
  moveOn(shown: ShownTemplate): Change[] {
    const { stored, draft, world, plan } = this.session;
    if (!stored) return [];
    const newer = this.templateOf(shown);
    this.hold(overNewerTemplate(stored, draft, world, newer), newer);
    return templateNews(stored, newer, plan);
  }

  subscribe(listener: Listener): () => void {
    return this.session.subscribe(listener);
  }

  /** Stops all requests. */
  close(): void {
    this.session.surroundings.accounts.close();
  }

  private templateOf(shown: ShownTemplate): Template {
    const isPassword = this.options.schema.apiToken?.type === 'password';
    return {
      ...shown,
      engine: 'rke1',
      hasWriteOnlyToken: this.mode === 'edit' && !shown.credentialId && isPassword,
    };
  }

  private hold(draft: TemplateDraft, stored: Template | undefined = this.session.stored): void {
    this.session.hold(draft, stored, [draft.account]);
  }
}
