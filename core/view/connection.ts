import type { Account } from '../hetzner/account';
import type { HetznerError } from '../hetzner/errors';
import { ESSENTIAL_LISTS, LIST_NAMES, SOURCES } from '../hetzner/sources';
import { rejectionOf, type CatalogueState } from '../hetzner/store';
import type { Connection } from './form-view';

export const COOKIE_CHOICE = {
  question:
    "Rancher, or a gateway in front of it, refused a request to Hetzner without your login cookie. With the cookie, Rancher passes it on to Hetzner, where anyone who sees it could act as you in Rancher. To avoid that, enter an API token of the credential's project. It is used until you reload the page, and is not stored.",
  tokenLabel: 'API Token for This Page',
  useToken: 'Use the Token',
  sendCookie: 'Send My Cookie to Hetzner',
};

function needsCookie(failure: HetznerError | undefined): boolean {
  return failure?.kind === 'cookie-needed';
}

/** The credential about which the user has to make that choice, if there is one. */
export function refusedCredentialOf(
  account: Account | undefined,
  failures: readonly (HetznerError | undefined)[],
): string | undefined {
  return account && 'credentialId' in account && failures.some(needsCookie)
    ? account.credentialId
    : undefined;
}

function describeFailures({ catalogue, failures }: CatalogueState): string[] {
  const messages = new Set(
    Object.values(failures).flatMap((failure) => (needsCookie(failure) ? [] : failure.message)),
  );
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

export function describeConnection(state: CatalogueState, account?: Account): Connection {
  const rejection = rejectionOf(state);
  const failures = rejection ? [rejection.message] : describeFailures(state);
  const refusedCredential = refusedCredentialOf(account, Object.values(state.failures));
  return {
    status: statusOf(state),
    failures,
    isBusy: state.loading.length > 0,
    ...(refusedCredential && { refusedCredential }),
  };
}
