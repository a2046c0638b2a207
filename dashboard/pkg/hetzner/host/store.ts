import { inject } from 'vue';
import type { DriverSchema } from '../../../../core/driver/schema';
import { findNodeDriver, type Installation, type NodeDriver } from '../../../../core/pool/installation';

const NODE_DRIVER = 'management.cattle.io.nodedriver';

interface Getters {
  'management/canList'(type: string): boolean;
  'management/byId'(type: string, id: string): { value?: string } | undefined;
  'plugins/fieldsForDriver'(name: string): Promise<Record<string, { type: string }>>;
}

/** The part of the Dashboard's Vuex store that the extension uses. */
export interface HostStore {
  getters: Getters;
  dispatch(action: 'management/findAll', payload: { type: typeof NODE_DRIVER }): Promise<NodeDriver[]>;
}

export function useHostStore(): HostStore {
  return inject('store') as HostStore;
}

export async function loadInstallation(store: HostStore): Promise<Installation> {
  const mayList = store.getters['management/canList'](NODE_DRIVER);
  const drivers = mayList ? await store.dispatch('management/findAll', { type: NODE_DRIVER }) : [];
  return {
    nodeDriver: findNodeDriver(drivers),
    rancherVersion: store.getters['management/byId']('management.cattle.io.setting', 'server-version')?.value,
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
