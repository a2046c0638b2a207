import { inject } from 'vue';
import type { DriverSchema } from '../../../../core/facts';
import { findNodeDriver, type Installation, type NodeDriver } from '../../../../core/planning';
import manifest from '../package.json';
import { NODE_DRIVER } from './types';

interface Extension {
  name: string;
  types: Record<string, Record<string, unknown> | undefined>;
}

interface Getters {
  'uiplugins/plugins': Extension[];
  'management/canList'(type: string): boolean;
  'management/byId'(type: string, id: string): unknown;
  'management/all'<Resource>(type: string): Resource[];
  'management/classify'<Model>(resource: { type: string }): new () => Model;
  'plugins/fieldsForDriver'(name: string): Promise<Record<string, { type: string }>>;
}

export interface HostAction {
  type: string;
  payload?: { type?: string; id?: string };
}

/** The part of the Dashboard's Vuex store that the extension uses. */
export interface HostStore {
  getters: Getters;
  dispatch<Row>(
    action: 'management/findAll',
    payload: { type: string; opt?: { force: boolean } },
  ): Promise<Row[]>;
  dispatch(
    action: 'management/find',
    payload: { type: string; id?: string; opt: { force: boolean } },
  ): Promise<unknown>;
  dispatch(
    action: 'management/request',
    payload: { url: string; method: string; data?: object },
  ): Promise<unknown>;
  /** Makes a model of a resource, which the store does not keep. */
  dispatch<Data>(action: 'management/create', payload: Data): Promise<Data>;
  dispatch(action: 'management/load', payload: { data: unknown; existing?: object }): Promise<unknown>;
  dispatch(
    action: 'management/promptModal',
    payload: { component: string; componentProps: object },
  ): Promise<void>;
  subscribeAction(listeners: {
    before(action: HostAction): void;
    error(action: HostAction, state: unknown, error?: { _status?: number; message?: string }): void;
  }): void;
}

export function useHostStore(): HostStore {
  return inject('store') as HostStore;
}

/** The store's own copy of a resource, which follows Rancher's. */
export function cached<Resource>(store: HostStore, type: string, id = ''): Resource | undefined {
  return store.getters['management/byId'](type, id) as Resource | undefined;
}

export async function loadInstallation(store: HostStore): Promise<Installation> {
  const mayList = store.getters['management/canList'](NODE_DRIVER);
  const drivers = mayList
    ? await store.dispatch<NodeDriver>('management/findAll', { type: NODE_DRIVER })
    : [];
  const rivals = store.getters['uiplugins/plugins'].filter(
    ({ name, types }) => name !== manifest.name && types['machine-config']?.hetzner,
  );
  return {
    otherExtensions: rivals.map(({ name }) => name),
    nodeDriver: findNodeDriver(drivers),
    rancherVersion: cached<{ value: string }>(store, 'management.cattle.io.setting', 'server-version')?.value,
  };
}

/** Rancher's `/v1` API calls a list `array`. */
export async function loadSchema(store: HostStore): Promise<DriverSchema> {
  const fields = Object.entries(await store.getters['plugins/fieldsForDriver']('hetzner'));
  // The Dashboard gives no fields for a schema that it lacks.
  if (!fields.length) throw new Error('The driver has no schema.');
  return Object.fromEntries(
    fields.map(([key, field]) => [
      key,
      { ...field, type: field.type === 'array' ? 'array[string]' : field.type },
    ]),
  );
}
