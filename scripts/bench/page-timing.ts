import type { Browser, Page } from '@playwright/test';
import {
  openTab,
  type Build,
  type DashboardTab,
  type TabOptions,
} from '../../tests/dashboard/support/dashboard';

export const PROVIDER_DELAY_MS = 100;

// What runs in the page is text, because tsx rewrites the functions that it compiles.
const ROUND_TRIP = `(async () => {
  const start = performance.now();
  await (await fetch('/meta/proxy/api.hetzner.cloud/v1/locations')).text();
  return performance.now() - start;
})()`;

export async function timeIn(page: Page, expression: string): Promise<number> {
  return Number(await page.evaluate(expression));
}

export function roundTrip(page: Page): Promise<number> {
  return timeIn(page, ROUND_TRIP);
}

/** From a click until a frame has been drawn in which `condition` holds. Playwright's polling would slow the page. */
export async function timeClick(
  page: Page,
  target: ReturnType<Page['locator']>,
  condition: string,
): Promise<number> {
  await target.waitFor();
  await page.waitForLoadState('networkidle');
  await target.evaluate((element) => Object.assign(window, { clicked: element }) && undefined);
  return timeIn(
    page,
    `new Promise((resolve) => {
      const start = performance.now();
      new MutationObserver((_, observer) => {
        if (!(${condition})) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      }).observe(document, { subtree: true, childList: true, attributes: true });
      window.clicked.click();
    })`,
  );
}

/** A cold page with fakes of its own. */
export async function inFreshTab<Result>(
  browser: Browser,
  build: Build,
  options: TabOptions,
  measure: (tab: DashboardTab) => Promise<Result>,
): Promise<Result> {
  const tab = await openTab(browser, build, { viewport: { width: 1440, height: 790 }, ...options });
  try {
    // Interception would send each request through this process. The launch flags still keep it on loopback.
    await tab.page.context().unrouteAll();
    return await measure(tab);
  } finally {
    await tab.close();
  }
}
