import { ApiError } from './api-error';
import type { Collection, Resource } from './collection';
import { accept, type Data, isMap, type Rules, show, type Write } from './norman';

export interface CredentialSeed {
  id?: string;
  name: string;
  token: string;
}

export const DIGITALOCEAN_CREDENTIAL = 'cattle-global-data:cc-digitalocean';

/** What is kept of a request. It must hold the config of a driver that is installed. */
export function acceptCredential(rules: Rules, body: Data, write: Write): Data {
  const accepted = accept(rules, 'cloudCredential', body, write);
  const hasConfig = Object.entries(accepted).some(([key, value]) => key.endsWith('Config') && isMap(value));
  if (!hasConfig) throw new ApiError(422, 'MissingRequired', 'a Config field must be set');
  return accepted;
}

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
    const credential = { id: this.nextId(), ...acceptCredential(this.rules, body, 'create') };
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
