import { HetznerError } from './errors';
import { number, object, objects, type Json } from '../common/json';

export const PAGE_SIZE = 50;
export const MAX_PAGES = 100;

export type Get = (path: string) => Promise<Json>;

interface Page {
  rows: Json[];
  next?: number;
  last?: number;
}

/** Yields every row of a list or fails. The expected pages are asked for side by side, and then all the rest. */
export async function readAllPages(
  get: Get,
  resource: string,
  { filter = '', expectedPages: last = 1, maxPages = MAX_PAGES, tries = 3 } = {},
): Promise<Json[]> {
  if (!tries) throw new HetznerError('unexpected');
  const totals = new Set<unknown>();
  const readPage = async (page: number): Promise<Page> => {
    const reply = await get(`${resource}?${filter && `${filter}&`}per_page=${PAGE_SIZE}&page=${page}`);
    if (!Array.isArray(reply[resource])) throw new HetznerError('unexpected');
    const { next_page, last_page, total_entries } = object(object(reply.meta).pagination);
    totals.add(total_entries);
    return { rows: objects(reply[resource]), next: number(next_page), last: number(last_page) };
  };

  // By id, because a row shows on two pages when the list grows in between.
  const rows = new Map<unknown, Json>();
  let first = 1;
  for (;;) {
    const pages = await Promise.all(Array.from({ length: last - first + 1 }, (_, i) => readPage(first + i)));
    const countBefore = rows.size;
    for (const page of pages) for (const row of page.rows) rows.set(row.id, row);

    const final = pages.pop();
    // Where the list shrank in between, a row has slipped from one page to the one before.
    if (totals.size > 1) return readAllPages(get, resource, { filter, maxPages, tries: tries - 1 });
    if (!final?.next) return [...rows.values()];
    const advances = final.next > last && rows.size > countBefore;
    first = final.next;
    last = Math.max(final.next, final.last ?? 0);
    if (!advances || last > maxPages) throw new HetznerError('endless-paging');
  }
}
