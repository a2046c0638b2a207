import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { DEMO_CLUSTERS } from '../../sandbox/dashboard/demo-clusters';
import { LARGE_PROJECT, makeProject } from '../../sandbox/hetzner';
import { launchChromium } from '../../tests/browser/support/chromium';
import type { Build, DashboardTab, TabOptions } from '../../tests/dashboard/support/dashboard';
import { totalSize, watchScripts } from '../../tests/dashboard/support/scripts';
import { NEWEST_HOST } from '../dashboard/hosts';
import { prepare } from '../dashboard/prepare';
import { median } from './median';
import { digitalOceanForm, emptyForm } from './other-forms';
import { inFreshTab, PROVIDER_DELAY_MS, timeClick, timeIn } from './page-timing';

const ROUNDS = 11;
const EDITS = 21;

const IS_READY = `document.querySelector('[data-connection=ready]')`;
const IS_READY_WITH_CLUSTER_PART = `${IS_READY} && document.querySelector('[data-testid=hetzner-cluster]')`;
const SHOWS_REGION = `document.querySelector('.side-tabs')?.textContent.includes('Amsterdam')`;

const EDIT_REPAINT = `(async () => {
  const start = performance.now();
  document.querySelector('[data-testid=hetzner-autoSpread] label').click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
})()`;

interface Form {
  options(): TabOptions;
  tile: RegExp;
  isUsable: string;
}

function ours(project = makeProject): Form {
  const options = (): TabOptions => ({ hetzner: { project: project(), delay: PROVIDER_DELAY_MS } });
  return { options, tile: /^\s*Hetzner Cloud\s*$/, isUsable: IS_READY_WITH_CLUSTER_PART };
}

/** The first is what the others are compared with. */
const FORMS: Record<string, Form> = {
  'empty form': { options: emptyForm, tile: /^\s*hetzner\s*$/, isUsable: IS_READY },
  DigitalOcean: { options: digitalOceanForm, tile: /^\s*DigitalOcean\s*$/, isUsable: SHOWS_REGION },
  'ours (budget 1.1)': ours(),
  'ours, large project': ours(() => makeProject(LARGE_PROJECT)),
};

async function timeTile({ page, rancher }: DashboardTab, { tile, isUsable }: Form): Promise<number> {
  rancher.faults.push({ path: /api.digitalocean.com/, gate: { pass: () => delay(PROVIDER_DELAY_MS) } });
  await page.goto(`${rancher.origin}${CLUSTERS_PAGE}/create`);
  return timeClick(page, page.getByText(tile), isUsable);
}

/** The forms take turns, and each ratio is taken within its round, so that a busy moment hits both sides. */
async function benchOpening(browser: Browser, build: Build): Promise<void> {
  const forms = Object.entries(FORMS);
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) {
    const times: number[] = [];
    for (const [, form] of forms) {
      times.push(await inFreshTab(browser, build, form.options(), (tab) => timeTile(tab, form)));
    }
    rounds.push(times);
  }
  const rows = forms.map(([name], at) => {
    const ratio = median(rounds.map((times) => (times[at] ?? NaN) / (times[0] ?? NaN)));
    const time = median(rounds.map((times) => times[at] ?? NaN));
    return [name, { ms: Math.round(time), 'times the empty form': Number(ratio.toFixed(2)) }];
  });
  console.log(`From the click on the tile to a usable form, medians of ${ROUNDS} rounds of cold pages`);
  console.table(Object.fromEntries(rows));
}

async function repaint({ page }: DashboardTab): Promise<number> {
  const times: number[] = [];
  while (times.length < EDITS) times.push(await timeIn(page, EDIT_REPAINT));
  return Math.round(median(times));
}

function newCluster(browser: Browser, build: Build): Promise<Record<string, number>> {
  return inFreshTab(browser, build, {}, async (tab) => {
    const scripts = watchScripts(tab.page, build.pluginFolder);
    await timeTile(tab, ours());
    return {
      'edit to repaint, ms': await repaint(tab),
      'requests to Hetzner (budget 12)': tab.hetzner.requests.length,
      'entry script, bytes gzipped (budget 5,000)': totalSize(scripts.slice(0, 1)),
      'all script fetched, bytes gzipped (budget 130,000)': totalSize(scripts),
    };
  });
}

/** A running cluster like the demo's sound one, with ten pools, in the large project. */
function repaintWithTenPools(browser: Browser, build: Build): Promise<number> {
  const [shop] = DEMO_CLUSTERS;
  const [control, workers] = shop?.pools ?? [];
  if (!shop || !control || !workers) throw new Error('The demo has no cluster of two pools.');
  const more = Array.from({ length: 9 }, (_, index) => ({
    ...workers,
    pool: { ...workers.pool, name: `workers-${index}` },
  }));
  const clusters = [{ ...shop, pools: [control, ...more] }];
  return inFreshTab(
    browser,
    build,
    { hetzner: { project: makeProject(LARGE_PROJECT) }, clusters },
    async (tab) => {
      await tab.edit(shop.name);
      await tab.page.waitForLoadState('networkidle');
      return repaint(tab);
    },
  );
}

/** Prints the pool form's speed and size in the newest Dashboard. */
export async function benchPool(): Promise<void> {
  const build = await prepare(NEWEST_HOST);
  const browser = await launchChromium();
  console.log(`Pool form in the Dashboard of Rancher ${NEWEST_HOST}`);
  try {
    await benchOpening(browser, build);
    console.table({
      ...(await newCluster(browser, build)),
      'edit to repaint with ten pools, ms (budget 50)': await repaintWithTenPools(browser, build),
    });
  } finally {
    await browser.close();
  }
}
