import {
  CatalogueStore,
  directRoute,
  HetznerClient,
  LIST_NAMES,
  SOURCES,
  type Catalogue,
  type ListName,
} from '../../core/facts';
import { parseHttpUrl } from '../commands/options';
import { InputError } from '../errors';
import { connect, REFILL_MS } from './connection';

/** No check of a stored config reads the others. */
const LISTS = LIST_NAMES.filter((name) => name !== 'pricing' && name !== 'loadBalancers');

export interface LiveCatalogue {
  catalogue: Catalogue;
  notes: string[];
  /** A token was given, but some list did not load. */
  failed: boolean;
  failedLists: ListName[];
}

function leftOut(names: readonly ListName[]): string {
  return `Left out: the checks against Hetzner's ${names.map((name) => SOURCES[name].title).join(', ')}.`;
}

/** Reads the project of `HCLOUD_TOKEN`. Without a token, makes no request. No check needs the extra lists. */
export async function liveCatalogue(extraLists: readonly ListName[] = []): Promise<LiveCatalogue> {
  const token = process.env.HCLOUD_TOKEN?.trim();
  if (!token)
    return {
      catalogue: {},
      notes: [`${leftOut(LISTS)} Set HCLOUD_TOKEN to run them.`],
      failed: false,
      failedLists: [],
    };

  const given = process.env.HCLOUD_ENDPOINT?.trim();
  const endpoint = given ? parseHttpUrl('HCLOUD_ENDPOINT', given).href.replace(/\/+$/, '') : undefined;
  const connection = await connect();
  const store = new CatalogueStore(
    new HetznerClient({
      fetch: connection.fetch,
      route: directRoute(token, endpoint),
      backoffMs: [REFILL_MS, REFILL_MS],
    }),
  );
  await store.load([...LISTS, ...extraLists]);
  await connection.close();

  const { catalogue, failures } = store.state;
  const causeOf = (name: ListName): string | undefined => {
    const failure = failures[name];
    return failure?.kind === 'unreachable' && connection.cause
      ? `${failure.reason} ${connection.cause}`
      : failure?.message;
  };
  const failedLists = LISTS.filter((name) => failures[name]);
  const notes = [...new Set(failedLists.map(causeOf))].map(
    (cause) => `${cause} ${leftOut(failedLists.filter((name) => causeOf(name) === cause))}`,
  );
  for (const name of extraLists)
    if (failures[name]) notes.push(`Left out: Hetzner's ${SOURCES[name].title}, which did not load.`);
  if (Object.keys(catalogue).length) notes.unshift('Everything is looked up in the project of HCLOUD_TOKEN.');
  return { catalogue, notes, failed: failedLists.length > 0, failedLists };
}

/** For a command that writes a cluster, and must not do so from half of a project. */
export async function requireCatalogue(): Promise<LiveCatalogue> {
  const live = await liveCatalogue();
  if (live.failed)
    throw new InputError(`Hetzner cannot be read, so nothing was written. ${live.notes.join(' ')}`);
  return live;
}
