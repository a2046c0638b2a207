import type { Catalogue } from '../../core/hetzner/catalogue';
import { HetznerClient } from '../../core/hetzner/client';
import { directRoute } from '../../core/hetzner/routes';
import { LIST_NAMES, SOURCES } from '../../core/hetzner/sources';
import { CatalogueStore } from '../../core/hetzner/store';
import { parseHttpUrl } from '../commands/options';

/** No check of a stored config reads the others. */
const LISTS = LIST_NAMES.filter((name) => name !== 'pricing' && name !== 'loadBalancers');

export interface LiveCatalogue {
  catalogue: Catalogue;
  notes: string[];
  /** A token was given, but some list did not load. */
  failed: boolean;
}

function leftOut(names: typeof LISTS): string {
  return `Left out: the checks against Hetzner's ${names.map((name) => SOURCES[name].title).join(', ')}.`;
}

/** Reads the project of `HCLOUD_TOKEN`. Without a token, makes no request. */
export async function liveCatalogue(): Promise<LiveCatalogue> {
  const token = process.env.HCLOUD_TOKEN?.trim();
  if (!token)
    return { catalogue: {}, notes: [`${leftOut(LISTS)} Set HCLOUD_TOKEN to run them.`], failed: false };

  const given = process.env.HCLOUD_ENDPOINT?.trim();
  const endpoint = given ? parseHttpUrl('HCLOUD_ENDPOINT', given).href.replace(/\/+$/, '') : undefined;
  const store = new CatalogueStore(new HetznerClient({ fetch, route: directRoute(token, endpoint) }));
  await store.load(LISTS);

  const { catalogue, failures } = store.state;
  const causes = [...new Set(Object.values(failures).map(({ message }) => message))];
  const notes = causes.map(
    (cause) => `${cause} ${leftOut(LISTS.filter((name) => failures[name]?.message === cause))}`,
  );
  if (Object.keys(catalogue).length) notes.unshift('Everything is looked up in the project of HCLOUD_TOKEN.');
  return { catalogue, notes, failed: causes.length > 0 };
}
