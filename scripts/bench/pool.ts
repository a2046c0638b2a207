import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { openTab, type TabOptions } from '../../tests/dashboard/support/dashboard';
import { hostOf, NEWEST_HOST } from '../dashboard/hosts';
import { PLUGIN_FOLDER } from '../dashboard/prepare';
import { PROVIDER_DELAY_MS, timeClick } from './clicks';
import type { Comparison } from './compare';

interface Form {
  options: TabOptions;
  tile: RegExp;
  isUsable: string;
}

const OURS: Form = {
  options: { hetzner: { delay: PROVIDER_DELAY_MS } },
  tile: /^\s*Hetzner Cloud\s*$/,
  isUsable: `document.querySelector('[data-connection=ready]') && document.querySelector('[data-testid=hetzner-cluster]')`,
};

/** Rancher's built-in form, with one made-up region, size and image. */
function digitalOcean(folder: string): Form {
  const [region, size] = ['ams3', 's-2vcpu-4gb'];
  const lists = {
    regions: [{ slug: region, name: 'Amsterdam', available: true, features: ['metadata'], sizes: [size] }],
    sizes: [{ slug: size, memory: 4096, disk: 80, vcpus: 2 }],
    images: [{ slug: 'ubuntu-24-04-x64', name: 'Ubuntu', regions: [region], status: 'available' }],
  };
  for (const [name, list] of Object.entries(lists)) {
    writeFileSync(path.join(folder, name), JSON.stringify({ [name]: list }));
  }
  return {
    options: {
      installation: {
        name: 'digitalocean',
        displayName: 'digitalocean',
        whitelistDomains: ['api.digitalocean.com'],
      },
      proxiedFolders: { 'api.digitalocean.com/v2': folder },
    },
    tile: /^\s*DigitalOcean\s*$/,
    isUsable: `document.querySelector('.side-tabs')?.textContent.includes('Amsterdam')`,
  };
}

/** From the click on the provider's tile, in a cold page. */
async function timeToUsable(browser: Browser, { options, tile, isUsable }: Form): Promise<number> {
  const build = { ...hostOf(NEWEST_HOST), pluginFolder: PLUGIN_FOLDER };
  const tab = await openTab(browser, build, { viewport: { width: 1440, height: 790 }, ...options });
  const { page, rancher } = tab;
  try {
    // Interception would send each request through this process. The launch flags still keep it on loopback.
    await page.context().unrouteAll();
    rancher.faults.push({ path: /api.digitalocean.com/, gate: { pass: () => delay(PROVIDER_DELAY_MS) } });
    await page.goto(`${rancher.origin}${CLUSTERS_PAGE}/create`);
    await page.getByText(tile).waitFor();
    await page.waitForLoadState('networkidle');
    return await timeClick(page.mainFrame(), page.getByText(tile), isUsable);
  } finally {
    await tab.close();
  }
}

export function poolForm(browser: Browser, scratchFolder: string): Comparison {
  const reference = digitalOcean(scratchFolder);
  return {
    title: "pool form against Rancher's DigitalOcean form",
    ours: () => timeToUsable(browser, OURS),
    reference: () => timeToUsable(browser, reference),
    budget: 1,
    rounds: 11,
  };
}
