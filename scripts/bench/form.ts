import path from 'node:path';
import type { Browser } from '@playwright/test';
import { TOKEN } from '../../sandbox/hetzner';
import { openTab } from '../../tests/browser/support/tab';
import { BUILD, DIST } from '../project';
import { PROVIDER_DELAY_MS, timeClick } from './clicks';
import type { Comparison } from './compare';

const TILE = '.nav-box-item:has(.machine-driver.hetzner)';
const SHOWS_TILE = `document.querySelector('${TILE}')`;
const ASKS_FOR_TOKEN = `document.querySelector('[data-testid=hetzner-connect]')`;
const SHOWS_SERVER = `['serverLocation', 'serverType', 'image'].every((key) => {
  const input = document.querySelector('[data-testid=hetzner-' + key + '] input');
  return input?.value && input.checkVisibility({ visibilityProperty: true });
})`;

/** All that a person waits for in a cold page: after Add Template, which loads the script, the tile and Connect. */
async function timeToUsable(browser: Browser, bundleFolder: string): Promise<number> {
  const tab = await openTab(browser, { bundleFolder, delay: PROVIDER_DELAY_MS });
  const { ui, page, form } = tab;
  try {
    // Interception would send each request through this process. The launch flags still keep it on loopback.
    await page.context().unrouteAll();
    const dialog = await timeClick(ui, ui.locator('.right-buttons button'), SHOWS_TILE);
    const tile = await timeClick(ui, ui.locator(TILE), ASKS_FOR_TOKEN);
    await form.part('apiToken').fill(TOKEN);
    return dialog + tile + (await timeClick(ui, form.part('connect'), SHOWS_SERVER));
  } finally {
    await tab.close();
  }
}

export function templateForm(browser: Browser): Comparison {
  return {
    title: 'template form against 1.2.0',
    ours: () => timeToUsable(browser, path.join(BUILD, 'bundle')),
    reference: () => timeToUsable(browser, path.join(DIST, '1.2.0')),
    budget: 1.1,
    rounds: 21,
  };
}
