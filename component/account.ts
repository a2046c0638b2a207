import { textOf } from '../core/driver/config';
import type { FormSession } from '../core/form/session';
import type { Choice } from '../core/form/view';
import { HetznerClient, type ClientOptions } from '../core/hetzner/client';
import { credentialRoute, directRoute, proxyRoute } from '../core/hetzner/routes';
import { ESSENTIAL_LISTS } from '../core/hetzner/sources';
import { CatalogueStore } from '../core/hetzner/store';
import { schemaFields, type Credential, type GlobalStore } from './host/rancher';

export interface StoredAccount {
  token: string;
  credentialId: string;
  /** Rancher holds a token that it never returns. */
  hasWriteOnlyToken: boolean;
}

export interface AccountView {
  token: string;
  credentialId: string;
  /** Empty where the node driver has no cloud credentials. */
  credentialChoices: Choice[];
  keepsHiddenToken: boolean;
  canStoreCredential: boolean;
  credentialFailure: string;
}

/** The token or cloud credential of an open form, and the catalogue that it gives access to. */
export class Account {
  credentialId: string;
  private token: string;
  private credentials: Credential[] = [];
  private credentialFailure = '';
  private isStoring = false;
  private catalogue?: CatalogueStore;
  private connectedAs = '';

  constructor(
    private readonly session: FormSession,
    private readonly rancher: GlobalStore,
    private readonly stored: StoredAccount,
  ) {
    this.credentialId = stored.credentialId;
    this.token = stored.token;
    if (this.hasCredentialType) void this.loadCredentials();
    this.connect();
  }

  get view(): AccountView {
    const { token, credentialId, credentialFailure } = this;
    const isVerified = this.session.view.connection.status === 'ready' && this.connectedAs === token.trim();
    return {
      token,
      credentialId,
      credentialChoices: this.credentialChoices(),
      keepsHiddenToken: this.stored.hasWriteOnlyToken && !token,
      canStoreCredential: this.hasCredentialType && isVerified && !this.isStoring,
      credentialFailure,
    };
  }

  typeToken(token: string): void {
    this.token = token;
    this.session.edit('apiToken', token);
  }

  /** An empty id goes back to the token. */
  pickCredential(id: string): void {
    this.credentialId = id;
    this.credentialFailure = '';
    this.typeToken(this.stored.token);
    this.session.update({ hasHiddenToken: id !== '' || this.stored.hasWriteOnlyToken });
    this.connect();
  }

  /** With the same token as before, it asks again for what failed. */
  connect(): void {
    const identity = this.identity();
    if (identity === this.connectedAs) return this.session.retry();
    this.catalogue?.cancel();
    this.connectedAs = identity;
    this.catalogue = identity ? new CatalogueStore(new HetznerClient(this.clientOptions())) : undefined;
    this.session.connect(this.catalogue, { isStoredAccount: this.isStoredAccount() });
  }

  /** Waits for Hetzner's word on a new token, even one that was never submitted, so that a wrong one is not saved. */
  async verify(): Promise<void> {
    if (this.identity() !== this.connectedAs) this.connect();
    const isPending = !this.isStoredAccount() && this.session.view.connection.status === 'loading';
    if (isPending) await this.catalogue?.load(ESSENTIAL_LISTS);
  }

  async storeCredential(name: string): Promise<void> {
    if (!name.trim()) return this.reportCredentialFailure('The cloud credential needs a name. Enter one.');
    const apiToken = textOf(this.session.config, 'apiToken');
    const data = { type: 'cloudCredential', name: name.trim(), hetznercredentialConfig: { apiToken } };
    this.isStoring = true;
    this.session.update();
    try {
      const created = await this.rancher.request({ url: 'cloudcredentials', method: 'POST', data });
      this.credentials = [...this.credentials, created];
      if (this.catalogue) this.pickCredential(created.id);
    } catch (error) {
      const { message = 'no reply' } = (error ?? {}) as { message?: string };
      this.credentialFailure = `Rancher did not store the cloud credential (${message}). Retry, or keep the token.`;
    }
    this.isStoring = false;
    this.session.update();
  }

  close(): void {
    this.catalogue?.cancel();
    this.catalogue = undefined;
  }

  /** Every active driver has the credential type, but only an annotated one can hold a token in it. */
  private get hasCredentialType(): boolean {
    const hasType = 'hetznercredentialConfig' in schemaFields(this.rancher, 'cloudcredential');
    return hasType && 'apiToken' in schemaFields(this.rancher, 'hetznercredentialconfig');
  }

  private identity(): string {
    return this.credentialId || this.token.trim();
  }

  private isStoredAccount(): boolean {
    return this.identity() === (this.stored.credentialId || this.stored.token.trim());
  }

  private clientOptions(): ClientOptions {
    const fetch: ClientOptions['fetch'] = (url, init) => window.fetch(url, init);
    const token = this.token.trim();
    return this.credentialId
      ? { fetch, route: credentialRoute(this.credentialId) }
      : { fetch, route: proxyRoute(token), fallback: directRoute(token) };
  }

  private credentialChoices(): Choice[] {
    const known = this.credentials.map(({ id, name }) => ({ value: id, label: name || id }));
    const { credentialId: value } = this.stored;
    const unlisted =
      value && !known.some((choice) => choice.value === value) ? [{ value, label: value }] : [];
    const choices = [...unlisted, ...known];
    return choices.length ? [{ value: '', label: 'None: use an API token' }, ...choices] : [];
  }

  private async loadCredentials(): Promise<void> {
    try {
      const all = await this.rancher.findAll('cloudcredential');
      this.credentials = all.toArray().filter((credential) => credential.hetznercredentialConfig);
      this.session.update();
    } catch {
      this.reportCredentialFailure(
        'Rancher did not list the cloud credentials. Reopen this dialog, or use a token.',
      );
    }
  }

  private reportCredentialFailure(message: string): void {
    this.credentialFailure = message;
    this.session.update();
  }
}
