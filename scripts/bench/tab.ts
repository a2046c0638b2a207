import type { Browser } from '@playwright/test';
import { addServer, makeProject } from '../../sandbox/hetzner';
import { launchChromium } from '../../tests/browser/support/chromium';
import { ClusterTab } from '../../tests/dashboard/support/cluster-tab';
import type { Build } from '../../tests/dashboard/support/dashboard';
import { withPools } from '../../tests/dashboard/support/fixtures';
import { NEWEST_HOST } from '../dashboard/hosts';
import { prepare } from '../dashboard/prepare';
import { median } from './median';
import { emptyForm } from './other-forms';
import { inFreshTab, PROVIDER_DELAY_MS, roundTrip, timeClick } from './page-timing';

const RUNS = 7;
const POOL_SIZES = [3, 47, 50];
const MACHINES = POOL_SIZES.reduce((sum, size) => sum + size);
const SHOWS_ALL = `document.querySelectorAll('[data-testid=hetzner-servers] .bg-success').length === ${MACHINES}`;

const POOLS = POOL_SIZES.map((quantity) => ({ pool: { quantity } }));

/** What opening any tab costs, without this extension: the Dashboard goes over each machine's actions again. */
function dashboardsOwnSwitch(browser: Browser, build: Build): Promise<number> {
  const options = { ...withPools(POOLS, { isRunning: true }), ...emptyForm() };
  return inFreshTab(browser, build, options, async (tab) => {
    await new ClusterTab(tab).visit('old');
    return timeClick(tab.page, tab.page.getByRole('tab', { name: /^Related/ }), 'true');
  });
}

async function sample(browser: Browser, build: Build, servers: number): Promise<Record<string, number>> {
  const ownSwitch = await dashboardsOwnSwitch(browser, build);
  const project = makeProject();
  for (let at = MACHINES; at < servers; at++) addServer(project, { name: `other-${at}` });
  const options = {
    ...withPools(POOLS, { isRunning: true }),
    hetzner: { project, delay: PROVIDER_DELAY_MS },
  };

  return inFreshTab(browser, build, options, async (tab) => {
    const view = new ClusterTab(tab);
    await view.visit('old');
    const shown = await timeClick(tab.page, view.handle, SHOWS_ALL);
    await view.settled();
    const requests = tab.hetzner.requests.length;
    const trip = await roundTrip(tab.page);
    return {
      'one round trip, ms': trip,
      "the Dashboard's own switch of tabs, ms": ownSwitch,
      'click to all servers shown, ms': shown,
      'of that, after the switch (budget: round trip + 200)': shown - ownSwitch,
      'requests to Hetzner': requests,
    };
  });
}

/** Prints how soon a cluster's tab shows its servers, in the newest Dashboard. */
export async function benchTab(): Promise<void> {
  const build = await prepare(NEWEST_HOST);
  const browser = await launchChromium();
  const rows: Record<string, Record<string, number>> = {};
  try {
    for (const servers of [120, 2000]) {
      const samples: Record<string, number>[] = [];
      while (samples.length < RUNS) samples.push(await sample(browser, build, servers));
      for (const figure of Object.keys(samples[0] ?? {})) {
        const typical = Math.round(median(samples.map((each) => each[figure] ?? NaN)));
        rows[figure] = { ...rows[figure], [`project of ${servers} servers`]: typical };
      }
    }
  } finally {
    await browser.close();
  }
  console.log(`Hetzner tab of a cluster of ${MACHINES} machines, medians of ${RUNS} cold pages`);
  console.table(rows);
}
