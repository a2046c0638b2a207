import { test as base, expect } from '@playwright/test';
import { cookieLeaksOf } from '../../support/cookies';
import { openTab, type Tab, type TabOptions } from './tab';

export { expect };
export { holding, STORED_TEMPLATES, withTemplate } from './stored-templates';
export { IS_REAL_UI } from './tab';

interface Fixtures {
  /** Opens the node templates of a fresh sandbox. An uncaught error in the page fails the test, as does a cookie at Hetzner. */
  openRancher(options?: TabOptions): Promise<Tab>;
}

export const test = base.extend<Fixtures>({
  openRancher: async ({ browser }, use) => {
    const tabs: Tab[] = [];
    await use(async (options) => {
      const tab = await openTab(browser, options);
      tabs.push(tab);
      return tab;
    });

    await Promise.all(tabs.map((tab) => tab.close()));
    expect(
      tabs.flatMap((tab) => tab.pageErrors),
      'uncaught errors in the page',
    ).toEqual([]);
    expect(tabs.flatMap(({ hetzner }) => cookieLeaksOf(hetzner))).toEqual([]);
  },
});
