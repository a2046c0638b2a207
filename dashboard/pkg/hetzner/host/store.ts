import { inject } from 'vue';
import { findNodeDriver, type Installation, type NodeDriver } from '../../../../core/cluster/installation';
import type { DriverSchema } from '../../../../core/driver/schema';
import manifest from '../package.json';
import type { MachineConfig } from './pools';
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

/** The part of the Dashboard's Vuex store that the extension uses. */
export interface HostStore {
  getters: Getters;
  dispatch(action: 'management/findAll', payload: { type: typeof NODE_DRIVER }): Promise<NodeDriver[]>;
  dispatch(
    action: 'rancher/findAll',
    payload: { type: 'cloudcredential' },
  ): Promise<{ id: string; provider?: string }[]>;
  dispatch(
    action: 'management/find' | 'management/findAll',
    payload: { type: string; id?: string; opt: { force: boolean } },
  ): Promise<unknown>;
  dispatch(
    action: 'management/request',
    payload: { url: string; method?: string; data?: object },
  ): Promise<MachineConfig>;
  dispatch(
    action: 'management/promptModal',
    payload: { component: string; componentProps: object },
  ): Promise<void>;
}

export function useHostStore(): HostStore {
  return inject('store') as HostStore;
}

/** The store's own copy of a resource, which follows Rancher's. */
export function cached<Resource>(store: HostStore, type: string, id = ''): Resource | undefined {
  return store.getters['management/byId'](type, id) as Resource | undefined;
}

/** Leaves the store's copy as it is. */
export function readAfresh(store: HostStore, { type, id }: MachineConfig): Promise<MachineConfig> {
  return store.dispatch('management/request', { url: `/v1/${type}s/${id}` });
}

export async function loadInstallation(store: HostStore): Promise<Installation> {
  const mayList = store.getters['management/canList'](NODE_DRIVER);
  const drivers = mayList ? await store.dispatch('management/findAll', { type: NODE_DRIVER }) : [];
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
  return Object.fromEntries(
    fields.map(([key, field]) => [
      key,
      { ...field, type: field.type === 'array' ? 'array[string]' : field.type },
    ]),
  );
}
