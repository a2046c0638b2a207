import { Refusal } from '../../../../../core/forms';
import type { HostStore } from '../store';
import { CLUSTER, MACHINE_CONFIG } from '../types';

/** A write of a cluster or a machine config that is about to leave the page. */
export interface Outgoing {
  type: typeof CLUSTER | typeof MACHINE_CONFIG;
  method: string;
  /** An object, or the text of Edit as YAML. */
  body: unknown;
}

interface Interceptors {
  use(check: (request: { url?: string; method?: string; data?: unknown }) => unknown): number;
  eject(id: number): void;
}

/**
 * The last check, in the client through which the Dashboard sends everything. `objectionTo` gives the reason why a
 * write must not leave, if there is one. Returns what lifts the guard, or nothing if this Dashboard has no such client.
 */
export function guardWrites(
  store: HostStore,
  objectionTo: (write: Outgoing) => string | undefined,
): (() => void) | undefined {
  const interceptors = (store as { $axios?: { interceptors?: { request?: Interceptors } } }).$axios
    ?.interceptors?.request;
  if (!interceptors) return undefined;
  const id = interceptors.use((request) => {
    const { url = '', method = 'get', data: body } = request;
    const type = ([CLUSTER, MACHINE_CONFIG] as const).find((each) => url.includes(`/v1/${each}`));
    const objection = type && method !== 'get' && objectionTo({ type, method, body });
    if (objection) throw new Refusal([objection]);
    return request;
  });
  return () => interceptors.eject(id);
}
