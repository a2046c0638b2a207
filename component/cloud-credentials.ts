import type { Choice } from '../core/form/view';
import type { TemplateSession } from '../core/session/template-session';
import { reasonOf, schemaFields, type Credential, type GlobalStore } from './host/rancher';

export interface CredentialsView {
  /** Empty where the node driver has no cloud credentials. */
  choices: Choice[];
  canStore: boolean;
  failure: string;
}

/** Lists Rancher's cloud credentials for Hetzner, and stores a token as a new one. */
export class CloudCredentials {
  private known: Credential[] = [];
  private failure = '';
  private isStoring = false;
  private readonly openedId: string;

  constructor(
    private readonly session: TemplateSession,
    private readonly rancher: GlobalStore,
    private readonly onChange: () => void,
  ) {
    this.openedId = session.account.credentialId;
    if (this.isSupported) void this.load();
  }

  get view(): CredentialsView {
    const canStore = this.isSupported && this.session.account.isTokenAccepted && !this.isStoring;
    return { choices: this.choices, canStore, failure: this.failure };
  }

  /** An empty id goes back to the token. */
  pick(id: string): void {
    this.failure = '';
    this.session.pickCredential(id);
  }

  async store(name: string): Promise<void> {
    if (!name.trim()) return this.fail('The cloud credential needs a name. Enter one.');
    const apiToken = this.session.account.token.trim();
    const data = { type: 'cloudCredential', name: name.trim(), hetznercredentialConfig: { apiToken } };
    this.isStoring = true;
    this.onChange();
    try {
      const created = await this.rancher.request({ url: 'cloudcredentials', method: 'POST', data });
      this.known = [...this.known, created];
      this.pick(created.id);
    } catch (error) {
      this.fail(`Rancher did not store the cloud credential (${reasonOf(error)}). Retry, or keep the token.`);
    }
    this.isStoring = false;
    this.onChange();
  }

  /** Every active driver has the credential type, but only an annotated one can hold a token in it. */
  private get isSupported(): boolean {
    const hasType = 'hetznercredentialConfig' in schemaFields(this.rancher, 'cloudcredential');
    return hasType && 'apiToken' in schemaFields(this.rancher, 'hetznercredentialconfig');
  }

  private get choices(): Choice[] {
    const listed = this.known.map(({ id, name }) => ({ value: id, label: name || id }));
    const unlisted = [...new Set([this.openedId, this.session.account.credentialId])]
      .filter((id) => id && !listed.some(({ value }) => value === id))
      .map((id) => ({ value: id, label: id }));
    const choices = [...unlisted, ...listed];
    return choices.length ? [{ value: '', label: 'None: use an API token' }, ...choices] : [];
  }

  private async load(): Promise<void> {
    try {
      const all = await this.rancher.findAll('cloudcredential');
      this.known = all.toArray().filter((credential) => credential.hetznercredentialConfig);
      this.onChange();
    } catch {
      this.fail('Rancher did not list the cloud credentials. Reopen this dialog, or use a token.');
    }
  }

  private fail(message: string): void {
    this.failure = message;
    this.onChange();
  }
}
