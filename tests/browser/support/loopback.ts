import type { BrowserContext, Route } from '@playwright/test';
import { type FakeHetzner, HETZNER_HOST } from '../../../sandbox/hetzner';

const LOOPBACK = ['127.0.0.1', 'localhost'];

async function answerFromFake(route: Route, hetzner: FakeHetzner): Promise<void> {
  const { pathname, search } = new URL(route.request().url());
  try {
    // Playwright would add loopback's cookies, which a browser never sends to another host.
    const headers = { cookie: '', ...(await route.request().allHeaders()) };
    const response = await route.fetch({ url: hetzner.origin + pathname + search, headers, timeout: 0 });
    await route.fulfill({ response });
  } catch {
    // The fake hung up, or the page is gone and nobody waits for the reply.
    await route.abort('connectionreset').catch(() => undefined);
  }
}

/**
 * Aborts every request that is not to loopback, and returns the growing list of their URLs.
 * With a fake Hetzner, direct calls to the Hetzner API are answered by it instead.
 */
export async function keepOnLoopback(context: BrowserContext, hetzner?: FakeHetzner): Promise<string[]> {
  const blocked: string[] = [];

  await context.route(
    (url) => !LOOPBACK.includes(url.hostname),
    (route) => {
      const url = route.request().url();
      if (hetzner && url.startsWith(`https://${HETZNER_HOST}/`)) return answerFromFake(route, hetzner);
      blocked.push(url);
      return route.abort('blockedbyclient');
    },
  );
  return blocked;
}
