import { ApiError } from '../rancher/api-error';
import { findById } from '../rancher/collection';
import { acceptCredential } from '../rancher/credentials';
import { isMap, merge, show, type Data, type Rules } from '../rancher/norman';
import { credentialSchemas, type Schemas } from '../rancher/schemas';
import type { Cluster } from './clusters';
import { USER_ID, type Installation } from './installation';
import { CLUSTER, type Resources } from './resources';

const NAMESPACE = 'cattle-global-data';

export interface Credential {
  id: string;
  name: string;
  apiToken: string;
}

type Stored = Data & { id: string };

/** Cloud credentials, each backed by a Secret. Like Rancher, it never asks Hetzner whether a token works. */
export class Credentials {
  readonly schemas: Schemas;
  private readonly rules: Rules;
  private readonly driver: string;
  private readonly configKey: string;
  private readonly stored = new Map<string, Stored>();
  private lastId = 0;

  constructor(
    private readonly resources: Resources,
    { displayName, annotations }: Installation,
  ) {
    const hasToken = annotations.privateCredentialFields === 'apiToken';
    this.driver = displayName;
    this.configKey = `${displayName}credentialConfig`;
    this.schemas = credentialSchemas({ [displayName]: hasToken ? ['apiToken'] : [] });
    this.rules = { schemas: this.schemas, keepsEmptyLists: true };
  }

  /** With their tokens. */
  get all(): Credential[] {
    return [...this.stored.values()].map((stored) => ({
      id: stored.id,
      name: String(stored.name ?? ''),
      apiToken: String(this.configOf(stored).apiToken ?? ''),
    }));
  }

  find(id: string): Credential | undefined {
    return this.all.find((credential) => credential.id === id);
  }

  /** Stores one without the API's checks, and returns its id. */
  add(name: string, apiToken: string): string {
    const annotations = { 'provisioning.cattle.io/driver': this.driver };
    return this.insert({ name, annotations, [this.configKey]: { apiToken } }).id;
  }

  /** As the API shows them: a token is a password field, which is never sent back. */
  list(): Stored[] {
    return [...this.stored.values()].map((stored) => this.view(stored));
  }

  create(body: Data): Stored {
    return this.view(this.insert(acceptCredential(this.rules, body, 'create')));
  }

  /** A token that is left out stays, and an empty one erases it. */
  update(id: string, body: Data): Stored {
    const stored = findById([...this.stored.values()], id);
    const changes = acceptCredential(this.rules, body, 'update');
    return this.view(this.store({ ...merge(this.rules, 'cloudCredential', stored, changes), id }));
  }

  remove(id: string): void {
    findById(this.all, id);
    const clusters = this.resources.list(CLUSTER) as Cluster[];
    const user = clusters.find(({ spec }) => spec.cloudCredentialSecretName === id);
    if (user) throw new ApiError(422, 'InvalidAction', `Cluster ${user.metadata.name} uses this credential.`);
    this.stored.delete(id);
    this.resources.remove('secret', id.replace(':', '/'));
  }

  private configOf(credential: Data): Data {
    const config = credential[this.configKey];
    return isMap(config) ? config : {};
  }

  private insert(fields: Data): Stored {
    this.lastId += 1;
    return this.store({ ...fields, id: `${NAMESPACE}:cc-${this.lastId}`, created: new Date().toISOString() });
  }

  private store(credential: Stored): Stored {
    const data = Object.entries(this.configOf(credential)).map(([field, value]) => [
      `${this.configKey}-${field}`,
      Buffer.from(String(value)).toString('base64'),
    ]);
    const metadata = { namespace: NAMESPACE, name: credential.id.slice(NAMESPACE.length + 1) };
    this.resources.put('secret', { metadata, data: Object.fromEntries(data) });
    this.stored.set(credential.id, credential);
    return credential;
  }

  private view(credential: Stored): Stored {
    const { id, created } = credential;
    return { ...show(this.rules, 'cloudCredential', credential), id, created, creatorId: USER_ID };
  }
}
