import { ApiError } from './api-error';
import type { Collection, Resource } from './collection';
import { accept, type Data, isMap, type Rules, show } from './norman';

export interface CredentialSeed {
  id?: string;
  name: string;
  token: string;
}

export const DIGITALOCEAN_CREDENTIAL = 'cattle-global-data:cc-digitalocean';

export class Credentials implements Collection {
  /** With their secrets. */
  readonly stored: Resource[] = [];

  constructor(
    private readonly rules: Rules,
    seeds: CredentialSeed[],
  ) {
    for (const { id = this.nextId(), name, token } of seeds) {
      this.stored.push({ id, name, hetznercredentialConfig: { apiToken: token } });
    }
    // Rancher's picker starts on DigitalOcean, whose form leaves this credential's id on the shared model.
    this.stored.push({ id: DIGITALOCEAN_CREDENTIAL, name: 'droplets', digitaloceancredentialConfig: {} });
  }

  list(): Resource[] {
    return this.stored.map((credential) => this.view(credential));
  }

  create(body: Data): Resource {
    const accepted = accept(this.rules, 'cloudCredential', body, 'create');
    if (!Object.values(accepted).some(isMap)) {
      throw new ApiError(422, 'MissingRequired', 'a Config field must be set');
    }
    const credential = { id: this.nextId(), ...accepted };
    this.stored.push(credential);
    return this.view(credential);
  }

  secretOf(id: string, field: string): string | undefined {
    const config = this.stored.find((credential) => credential.id === id)?.hetznercredentialConfig;
    const secret = isMap(config) ? config[field] : undefined;
    return typeof secret === 'string' ? secret : undefined;
  }

  private nextId(): string {
    return `cattle-global-data:cc-${this.stored.length + 1}`;
  }

  private view(credential: Resource): Resource {
    return { id: credential.id, ...show(this.rules, 'cloudCredential', credential) };
  }
}
