import type { Config } from '../../core/driver/config';
import type { DriverSchema } from '../../core/driver/schema';
import type { NodeLabels } from '../../core/labels/grammar';
import { Ember, type Mixin } from './ember';

export interface NodeTemplate {
  id?: string;
  name?: string | null;
  labels?: NodeLabels | null;
  cloudCredentialId?: string | null;
  hetznerConfig?: Config | null;
  serialize(): Record<string, unknown>;
}

export interface Credential {
  id: string;
  name?: string;
  hetznercredentialConfig?: object | null;
}

export interface GlobalStore {
  getById(type: 'schema', id: string): { resourceFields?: DriverSchema } | undefined;
  findAll(type: 'cloudcredential'): PromiseLike<{ toArray(): Credential[] }>;
  request(options: { url: string; method: 'POST'; data: object }): PromiseLike<Credential>;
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

/** The config without what the store adds, apart from the model, which the host trims in place. */
export function storedConfigOf(model: NodeTemplate): Config | undefined {
  if (!Ember.get(model, 'hetznerConfig')) return undefined;
  const config = { ...(model.serialize().hetznerConfig as Config) };
  delete config.type;
  return config;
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
