import { join } from 'node:path';
import { runMain } from '../processes';
import { ROOT } from '../project';
import { launchChromium } from '../../tests/browser/support/chromium';
import { openTab } from '../../tests/dashboard/support/dashboard';
import { NEWEST_HOST } from './hosts';
import { prepare } from './prepare';

const PICTURE = join(ROOT, 'docs/images/pool-form.png');

runMain(async () => {
  const build = await prepare(NEWEST_HOST);
  const browser = await launchChromium();
  const tab = await openTab(browser, build, { viewport: { width: 1440, height: 1240 } });
  const { pool, page } = tab;

  await tab.create('shop');
  await pool.ready();
  await pool.setQuantity(3);
  await pool.pick('networks', /^k8s-net/);
  await pool.pick('firewalls', 'base');
  await pool.pick('additionalKey', 'ops');
  await pool.addRow('serverLabel', 'lb=ingress');
  await page.getByRole('heading', { name: 'Machine Pools' }).click();
  await page.screenshot({ path: PICTURE, animations: 'disabled' });

  await tab.close();
  await browser.close();
  console.log(`Wrote ${PICTURE}`);
});
