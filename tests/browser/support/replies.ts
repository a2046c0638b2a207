import { expect, type Page, type Request } from '@playwright/test';
import { HETZNER_HOST } from '../../../sandbox/hetzner';

/** Gives a function that waits until the page has a reply to each of its requests to Hetzner. */
export function watchReplies(page: Page): () => Promise<void> {
  const open = new Set<Request>();
  page.on('request', (request) => request.url().includes(HETZNER_HOST) && open.add(request));
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => open.delete(request));

  return () => expect.poll(() => open.size, 'requests to Hetzner without a reply').toBe(0);
}
