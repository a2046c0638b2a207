import type { Config, DriverSchema, NodeLabels } from '../../core/facts';
import { RequestFailure, type ShownTemplate } from '../../core/forms';
import type { Mixin } from './ember';

export interface NodeTemplate {
  id?: string;
  links?: { self: string };
  name?: string | null;
  labels?: NodeLabels | null;
  cloudCredentialId?: string | null;
  engineInstallURL?: string | null;
  hetznerConfig?: Config | null;
  serialize(): Record<string, unknown>;
}

export interface Credential {
  id: string;
  name?: string;
  annotations?: Record<string, string> | null;
  hetznercredentialConfig?: object | null;
}

export interface GlobalStore {
  getById(type: 'schema', id: string): { resourceFields?: DriverSchema } | undefined;
  all(type: 'nodetemplate'): { toArray(): NodeTemplate[] };
  findAll(type: 'nodetemplate', options: { forceReload: true }): PromiseLike<{ toArray(): NodeTemplate[] }>;
  find(
    type: 'cloudcredential',
    id: null,
    options: { forceReload: true; signal: AbortSignal },
  ): PromiseLike<{ toArray(): Credential[] }>;
  find(type: 'nodetemplate', id: string, options: { forceReload: true }): PromiseLike<NodeTemplate>;
  request(options: {
    url: string;
    method: 'POST';
    data: object;
    signal: AbortSignal;
  }): PromiseLike<Credential>;
}

/** The module `shared/mixins/node-driver`. */
export interface NodeDriverModule {
  default: Mixin;
  DynamicDependentKeysProperty: new (options: { driver: string; keyOrKeysToWatch: string }) => object;
  registerDisplayLocation(property: object): void;
  registerDisplaySize(property: object): void;
}

export function schemaFields(store: GlobalStore, id: string): DriverSchema {
  return store.getById('schema', id)?.resourceFields ?? {};
}

/** What the store or the browser says about a failed request. */
export function reasonOf(error: unknown): string {
  return (error as { message?: string } | undefined)?.message || 'no reply';
}

export function failureOf(error: unknown): RequestFailure {
  return new RequestFailure(reasonOf(error), (error as { status?: number } | undefined)?.status);
}

/** A copy, since the host trims the model in place. The config is without what the store adds. */
export function templateOf(model: NodeTemplate): ShownTemplate {
  const config: Config & { type?: string } = { ...(model.serialize().hetznerConfig as Config) };
  delete config.type;
  return { config, labels: { ...model.labels }, credentialId: model.cloudCredentialId || '' };
}

/** The request body that the store would send, with another config in it. */
export function bodyWith(model: NodeTemplate, hetznerConfig: Config): object {
  return {
    ...model.serialize(),
    links: undefined,
    actions: undefined,
    actionLinks: undefined,
    hetznerConfig,
  };
}

export function registerListColumns(nodeDriver: NodeDriverModule): void {
  const column = (key: string): object =>
    new nodeDriver.DynamicDependentKeysProperty({ driver: 'hetzner', keyOrKeysToWatch: `config.${key}` });
  nodeDriver.registerDisplayLocation(column('serverLocation'));
  nodeDriver.registerDisplaySize(column('serverType'));
}
