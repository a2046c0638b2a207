import type { HetznerError } from '../hetzner/errors';
import { ESSENTIAL_LISTS, LIST_NAMES, SOURCES } from '../hetzner/sources';
import type { CatalogueState } from '../hetzner/store';
import type { Connection } from './view';

export function tokenFailureOf({ failures }: CatalogueState): HetznerError | undefined {
  return Object.values(failures).find((failure) => failure.isAboutToken);
}

function describeFailures({ catalogue, failures }: CatalogueState): string[] {
  const messages = new Set(Object.values(failures).map(({ message }) => message));
  return [...messages].map((message) => {
    const titles = LIST_NAMES.filter((name) => failures[name]?.message === message).map(
      (name) => SOURCES[name].title,
    );
    return Object.keys(catalogue).length ? `Could not load ${titles.join(', ')}. ${message}` : message;
  });
}

export function describeConnection(state: CatalogueState): Connection {
  const rejection = tokenFailureOf(state);
  if (rejection) return { status: 'rejected', failures: [rejection.message] };

  const failures = describeFailures(state);
  if (ESSENTIAL_LISTS.every((name) => state.catalogue[name])) return { status: 'ready', failures };
  if (ESSENTIAL_LISTS.some((name) => state.failures[name])) return { status: 'failed', failures };
  return { status: state.loading.length ? 'loading' : 'none', failures };
}
