import { join } from 'node:path';
import { addForgottenServer, RUNNING_DEMO_CLUSTERS } from '../../sandbox/dashboard/demo-clusters';
import { launchChromium } from '../../tests/browser/support/chromium';
import { ClusterTab } from '../../tests/dashboard/support/cluster-tab';
import { openTab, type DashboardTab } from '../../tests/dashboard/support/dashboard';
import { runMain } from '../processes';
import { ROOT } from '../project';
import { NEWEST_HOST } from './hosts';
import { prepare } from './prepare';

const FOLDER = join(ROOT, 'docs/images');

async function poolForm(tab: DashboardTab): Promise<void> {
  const { pool, page } = tab;
  await tab.create('shop');
  await pool.ready();

  await pool.pick('additionalKey', 'ops');
  await pool.addRow('serverLabel', 'lb=ingress');
  await page.getByRole('heading', { name: 'Machine Pools' }).click();
  await page.screenshot({ path: join(FOLDER, 'pool-form.png'), animations: 'disabled' });
}

async function clusterTab(tab: DashboardTab): Promise<void> {
  addForgottenServer(tab.hetzner.project);
  const view = new ClusterTab(tab);
  await view.open('shop');
  const tabs = tab.page.locator('.tabbed-container', { has: view.root });
  const style = '.tabbed-container { padding: 16px }';
  await tabs.screenshot({ path: join(FOLDER, 'cluster-tab.png'), animations: 'disabled', style });
}

runMain(async () => {
  const build = await prepare(NEWEST_HOST);
  const browser = await launchChromium();
  const viewport = { width: 1440, height: 1440 };
  const empty = await openTab(browser, build, { viewport });
  await poolForm(empty);
  await empty.close();
  const running = await openTab(browser, build, {
    viewport: { width: 1480, height: 1600 },
    clusters: RUNNING_DEMO_CLUSTERS,
  });
  await clusterTab(running);
  await running.close();
  await browser.close();
  console.log(`Wrote the Dashboard's pictures to ${FOLDER}`);
});
