import { test as base, expect } from '@playwright/test';
import { hostOf, TESTED_HOST } from '../../../scripts/dashboard/hosts';
import { PLUGIN_FOLDER } from '../../../scripts/dashboard/prepare';
import { cookieLeaksOf } from '../../support/cookies';
import { openTab, type DashboardTab, type TabOptions } from './dashboard';

export { expect };
export * from './fixtures';

interface Fixtures {
  /** Starts a fresh Rancher. An uncaught error in the page fails the test, as does a cookie at Hetzner. */
  openDashboard(options?: TabOptions): Promise<DashboardTab>;
}

const BUILD = { ...hostOf(TESTED_HOST), pluginFolder: PLUGIN_FOLDER };

export const IS_RANCHER_2_10 = BUILD.rancherVersion.startsWith('v2.10.');
/** Rancher before 2.12 cannot hand inline cloud-init to a pool's driver. */
export const HAS_INLINE_USER_DATA = !IS_RANCHER_2_10;

/** Those of a new cluster with the cloud controller. Without cloud-init, the address script has one too. */
export const SECRET_COUNT = HAS_INLINE_USER_DATA ? 1 : 2;

export const test = base.extend<Fixtures>({
  openDashboard: async ({ browser }, use) => {
    const tabs: DashboardTab[] = [];
    await use(async (options) => {
      const tab = await openTab(browser, BUILD, options);
      tabs.push(tab);
      return tab;
    });

    await Promise.all(tabs.map((tab) => tab.close()));
    expect(tabs.flatMap((tab) => tab.pageErrors)).toEqual([]);
    expect(tabs.flatMap(({ hetzner }) => cookieLeaksOf(hetzner))).toEqual([]);
  },
});
