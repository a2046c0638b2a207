import { ESSENTIAL_LISTS, LIST_NAMES, SOURCES } from '../hetzner/sources';
import { rejectionOf, type CatalogueState } from '../hetzner/store';
import type { Connection } from './form-view';

function describeFailures({ catalogue, failures }: CatalogueState): string[] {
  const messages = new Set(Object.values(failures).map(({ message }) => message));
  return [...messages].map((message) => {
    const titles = LIST_NAMES.filter((name) => failures[name]?.message === message).map(
      (name) => SOURCES[name].title,
    );
    return Object.keys(catalogue).length ? `Could not load ${titles.join(', ')}. ${message}` : message;
  });
}

function statusOf(state: CatalogueState): Connection['status'] {
  if (rejectionOf(state)) return 'rejected';
  if (ESSENTIAL_LISTS.every((name) => state.catalogue[name])) return 'ready';
  if (ESSENTIAL_LISTS.some((name) => state.failures[name])) return 'failed';
  return state.loading.length ? 'loading' : 'none';
}

export function describeConnection(state: CatalogueState): Connection {
  const rejection = rejectionOf(state);
  const failures = rejection ? [rejection.message] : describeFailures(state);
  return { status: statusOf(state), failures, isBusy: state.loading.length > 0 };
}
