import { EventEmitter } from 'node:events';
import { argumentsOf, type Config } from '../driver';
import { ApiError, notFound } from './api-error';
import { type Collection, findById, type Resource } from './collection';
import { DIGITALOCEAN_CREDENTIAL } from './credentials';
import { accept, type Data, isMap, merge, type Rules, show } from './norman';
import { USER_ID } from './surroundings';

/** Stored exactly as given, so it can hold what the API would refuse today. */
export interface TemplateSeed extends Data {
  name: string;
  hetznerConfig: Config;
  labels?: Record<string, string>;
  cloudCredentialId?: string;
}

export type StoredTemplate = Resource & Partial<TemplateSeed>;

export interface TemplateWrite {
  method: 'POST' | 'PUT';
  /** The request as the browser sent it. */
  body: Data;
  /** The template after the write, with what a GET would hide. */
  stored: StoredTemplate;
  /** What the driver will be given, token masked. */
  flags: string[];
}

/** Any other field replaces the stored one. */
export interface TemplateEdit extends Data {
  /** Laid over the stored config. */
  hetznerConfig?: Config;
  /** Replace the stored ones, but for Rancher's own. */
  labels?: Record<string, string>;
}

function driverOf(template: Data): string | undefined {
  const hasConfig = ([key, value]: [string, unknown]): boolean =>
    key.endsWith('Config') && isMap(value) && Object.keys(value).length > 0;
  return Object.entries(template)
    .find(hasConfig)?.[0]
    .replace(/Config$/, '');
}

export class Templates implements Collection {
  readonly stored: StoredTemplate[];
  readonly writes: TemplateWrite[] = [];
  /** Each with the template as a GET shows it. */
  readonly events = new EventEmitter<{ event: ['resource.change' | 'resource.remove', Resource] }>();
  private lastId = 0;
  private refusal?: ApiError;

  constructor(
    private readonly rules: Rules,
    seeds: TemplateSeed[],
  ) {
    this.stored = seeds.map((seed) => ({ id: this.nextId(), ...structuredClone(seed) }));
  }

  list(): Resource[] {
    return this.stored.map((template) => this.view(template));
  }

  create(body: Data): Resource {
    const accepted = this.accept(body, 'create');
    const template = {
      ...accepted,
      id: this.nextId(),
      labels: { ...(accepted.labels as Data), 'cattle.io/creator': 'norman' },
      annotations: {
        ...(accepted.annotations as Data),
        'field.cattle.io/creatorId': USER_ID,
        ownerBindingsCreated: 'true',
      },
    };
    this.stored.push(template);
    return this.record('POST', body, template);
  }

  update(id: string, body: Data): Resource {
    const template = findById(this.stored, id);
    Object.assign(template, merge(this.rules, 'nodeTemplate', template, this.accept(body, 'update')));
    return this.record('PUT', body, template);
  }

  remove(id: string): void {
    const template = findById(this.stored, id);
    this.stored.splice(this.stored.indexOf(template), 1);
    this.events.emit('event', 'resource.remove', this.view(template));
  }

  /** Someone else's edit. It is stored exactly as given, and is not among `writes`. */
  edit(idOrName: string, changes: TemplateEdit): void {
    const template = this.stored.find(({ id, name }) => idOrName === id || idOrName === name);
    if (!template) throw notFound(idOrName);
    Object.assign(template, merge(this.rules, 'nodeTemplate', template, structuredClone({ ...changes })));
    this.announce(template);
  }

  /** Makes the next POST or PUT fail with this message. */
  refuseNextWrite(message: string): void {
    this.refusal = new ApiError(500, 'ServerError', message);
  }

  private accept(body: Data, write: 'create' | 'update'): Data {
    const { refusal } = this;
    this.refusal = undefined;
    if (refusal) throw refusal;

    const accepted = accept(this.rules, 'nodeTemplate', body, write);
    if (!driverOf(accepted)) throw new ApiError(422, 'MissingRequired', 'a Config field must be set');

    const { cloudCredentialId, hetznerConfig } = accepted;
    const suppliesToken = cloudCredentialId && cloudCredentialId !== DIGITALOCEAN_CREDENTIAL;
    if (suppliesToken && isMap(hetznerConfig)) delete hetznerConfig.apiToken;
    return accepted;
  }

  private record(method: TemplateWrite['method'], body: Data, template: StoredTemplate): Resource {
    const stored = structuredClone(template);
    this.writes.push({ method, body, stored, flags: argumentsOf(stored.hetznerConfig ?? {}, 'rke1') });
    return this.announce(template);
  }

  private announce(template: StoredTemplate): Resource {
    const shown = this.view(template);
    this.events.emit('event', 'resource.change', shown);
    return shown;
  }

  private nextId(): string {
    this.lastId += 1;
    return `cattle-global-nt:nt-${this.lastId}`;
  }

  private view(template: StoredTemplate): Resource {
    return {
      ...show(this.rules, 'nodeTemplate', template),
      id: template.id,
      driver: driverOf(template),
      state: 'active',
      transitioning: 'no',
      creatorId: USER_ID,
    };
  }
}
