import { shallowReactive, shallowRef } from 'vue';
import type { HostAction, HostStore } from './store';
import { MACHINE_CONFIG } from './types';

// What the notices under a page's title cannot tell from its address.

/** Set while a pool form has its cluster's page open. */
export const openPage = shallowRef<{ showsYaml: boolean }>();

/** The machine configs that the Dashboard has failed to load, by id. It shows no form for those, and says that access is lacking. */
export const failedConfigs = shallowReactive(new Map<string, string>());

export function noteFailedConfigs(store: HostStore): void {
  const idOf = ({ type, payload }: HostAction): string | undefined =>
    type === 'management/find' && payload?.type === MACHINE_CONFIG ? payload.id : undefined;
  store.subscribeAction({
    before: (action) => failedConfigs.delete(idOf(action) ?? ''),
    error(action, _, error) {
      const id = idOf(action);
      const isAnswer = [403, 404].includes(error?._status ?? 0);
      if (id && !isAnswer) failedConfigs.set(id, error?.message ?? 'no reply');
    },
  });
}
