import type { Browser, Page } from '@playwright/test';
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { DEMO_CLUSTERS } from '../../sandbox/dashboard/demo-clusters';
import { LARGE_PROJECT, makeProject, type Project } from '../../sandbox/hetzner';
import { launchChromium } from '../../tests/browser/support/chromium';
import { openTab, type Build } from '../../tests/dashboard/support/dashboard';
import { totalSize, watchScripts } from '../../tests/dashboard/support/scripts';
import { NEWEST_HOST } from '../dashboard/hosts';
import { prepare } from '../dashboard/prepare';
import { median } from './median';

const RUNS = 5;
const EDITS = 21;
const HETZNER_DELAY_MS = 100;

// These run in the page. They are text because tsx rewrites the functions that it compiles.
const NOTE_WHEN_USABLE = `new MutationObserver((_, observer) => {
  if (!document.querySelector('[data-connection=ready]')) return;
  observer.disconnect();
  requestAnimationFrame(() => (window.usableAt = performance.now()));
}).observe(document, { subtree: true, childList: true, attributeFilter: ['data-connection'] });`;

const SINCE_CODE_LOADED = `window.usableAt - Math.max(...performance.getEntriesByType('resource')
  .filter(({ name }) => name.includes('/v1/uiplugins/'))
  .map(({ responseEnd }) => responseEnd))`;

// The Dashboard draws the rest of the cluster's page between downloading the form's code and running it.
const SINCE_FIRST_REQUEST = `window.usableAt - performance.getEntriesByType('resource')
  .find(({ name }) => name.includes('api.hetzner.cloud')).startTime`;

const ROUND_TRIP = `(async () => {
  const start = performance.now();
  await (await fetch('/meta/proxy/api.hetzner.cloud/v1/locations')).text();
  return performance.now() - start;
})()`;

const EDIT_REPAINT = `(async () => {
  const start = performance.now();
  document.querySelector('[data-testid=hetzner-autoSpread] label').click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
})()`;

type Sample = Record<
  'floor' | 'usable' | 'sinceRequest' | 'repaint' | 'requests' | 'entry' | 'script',
  number
>;

async function timeIn(page: Page, expression: string): Promise<number> {
  return Number(await page.evaluate(expression));
}

async function sample(browser: Browser, build: Build, project: Project): Promise<Sample> {
  const tab = await openTab(browser, build, { hetzner: { project, delay: HETZNER_DELAY_MS } });
  const { page } = tab;
  try {
    // Interception would send each request through this process. The launch flags still keep it on loopback.
    await page.context().unrouteAll();
    const scripts = watchScripts(page, build.pluginFolder);
    await page.addInitScript(NOTE_WHEN_USABLE);
    // Playwright's polling for an element would compete with the page that is being timed.
    await page.goto(`${tab.rancher.origin}${CLUSTERS_PAGE}/create?type=hetzner`);
    await page.waitForFunction('window.usableAt', null, { polling: 500 });
    // The other lists fill in behind the usable form.
    for (let seen = 0; seen < tab.hetzner.requests.length; await page.waitForTimeout(1000)) {
      seen = tab.hetzner.requests.length;
    }
    return {
      requests: tab.hetzner.requests.length,
      usable: await timeIn(page, SINCE_CODE_LOADED),
      sinceRequest: await timeIn(page, SINCE_FIRST_REQUEST),
      floor: await timeIn(page, ROUND_TRIP),
      repaint: await timeIn(page, EDIT_REPAINT),
      entry: totalSize(scripts.slice(0, 1)),
      script: totalSize(scripts),
    };
  } finally {
    await tab.close();
  }
}

/** A running cluster like the demo's sound one, with ten pools, in the large project. */
async function repaintWithTenPools(browser: Browser, build: Build): Promise<number> {
  const [shop] = DEMO_CLUSTERS;
  const [control, workers] = shop?.pools ?? [];
  if (!shop || !control || !workers) throw new Error('The demo has no cluster of two pools.');
  const more = Array.from({ length: 9 }, (_, index) => ({
    ...workers,
    pool: { ...workers.pool, name: `workers-${index}` },
  }));
  const clusters = [{ ...shop, pools: [control, ...more] }];
  const tab = await openTab(browser, build, { hetzner: { project: makeProject(LARGE_PROJECT) }, clusters });
  try {
    await tab.edit(shop.name);
    await tab.page.waitForLoadState('networkidle');
    const times: number[] = [];
    while (times.length < EDITS) times.push(await timeIn(tab.page, EDIT_REPAINT));
    return Math.round(median(times));
  } finally {
    await tab.close();
  }
}

/** Prints the pool form's speed and size in the newest Dashboard. */
export async function benchPool(): Promise<void> {
  const build = await prepare(NEWEST_HOST);
  const browser = await launchChromium();
  const rows: Record<string, Record<string, number>> = {};
  try {
    for (const [name, options] of Object.entries({ 'usual project': {}, 'large project': LARGE_PROJECT })) {
      const samples: Sample[] = [];
      while (samples.length < RUNS) samples.push(await sample(browser, build, makeProject(options)));
      const typical = (key: keyof Sample): number => Math.round(median(samples.map((one) => one[key])));
      const figures = {
        'one round trip, ms': typical('floor'),
        'code loaded to usable form, ms': typical('usable'),
        'over the round trip, ms (budget 150)': typical('usable') - typical('floor'),
        'first request to usable form, ms': typical('sinceRequest'),
        'edit to repaint, ms': typical('repaint'),
        'requests to Hetzner': typical('requests'),
        'entry script, bytes gzipped (budget 5,000)': typical('entry'),
        'all script fetched, bytes gzipped (budget 130,000)': typical('script'),
      };
      for (const [figure, value] of Object.entries(figures))
        rows[figure] = { ...rows[figure], [name]: value };
    }
    rows['edit to repaint with ten pools, ms (budget 50)'] = {
      'large project': await repaintWithTenPools(browser, build),
    };
  } finally {
    await browser.close();
  }
  console.log(`Pool form in the Dashboard of Rancher ${NEWEST_HOST}, median of ${RUNS} cold page loads`);
  console.table(rows);
}
