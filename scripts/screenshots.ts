import path from 'node:path';
import { launchChromium } from '../tests/browser/support/chromium';
import { openTab } from '../tests/browser/support/tab';
import { runMain } from './processes';
import { BUILD, ROOT } from './project';

runMain(async () => {
  const browser = await launchChromium();
  const tab = await openTab(browser, {
    uiFolder: path.join(BUILD, 'app'),
    viewport: { width: 1100, height: 2400 },
  });
  try {
    await tab.form.start();
    await tab.form.pick('networks', 'k8s-net');
    await tab.form.pick('firewalls', 'base');
    await tab.form.pick('additionalKey', 'ops');
    await tab.modal.locator('h1').click();
    const [dialog, last] = [
      await tab.modal.boundingBox(),
      await tab.modal.locator('.over-hr').last().boundingBox(),
    ];
    if (!dialog || !last) throw new Error('The form is not on show.');
    const clip = { ...dialog, height: last.y - dialog.y };
    await tab.page.screenshot({
      path: path.join(ROOT, 'docs/images/template-form.png'),
      clip,
      animations: 'disabled',
    });
  } finally {
    await tab.close();
    await browser.close();
  }
});
