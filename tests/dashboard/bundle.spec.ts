import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLUGIN_FOLDER } from '../../scripts/dashboard/prepare';
import { ROOT } from '../../scripts/project';
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { expect, test } from './support';
import { totalSize, watchScripts } from './support/scripts';

test('every Rancher page loads at most 5 KB of the extension, and the pool form at most 130 KB', async ({
  openDashboard,
}) => {
  const tab = await openDashboard();
  const scripts = watchScripts(tab.page, PLUGIN_FOLDER);
  await tab.visit(CLUSTERS_PAGE);
  expect(scripts[0].name).toMatch(/^hetzner-[\d.]+\.umd\.min\.js$/);
  expect(totalSize(scripts)).toBeLessThanOrEqual(5_000);

  await tab.page.getByTestId('cluster-manager-list-create').click();
  const tile = tab.page.getByText('Hetzner Cloud');
  await expect(tile).toBeVisible();
  await tile.click();
  await tab.pool.ready();
  expect(totalSize(scripts)).toBeLessThanOrEqual(130_000);
  expect(scripts.filter(({ name }) => name.includes('code-editor'))).toEqual([]);
});

test('the built folder holds scripts, its manifest and the notices, and no path of the machine that built it', () => {
  const names = readdirSync(PLUGIN_FOLDER, { recursive: true, encoding: 'utf8' });
  const text = (name: string) => readFileSync(join(PLUGIN_FOLDER, name), 'utf8');

  expect(names.filter((name) => !name.endsWith('.js')).sort()).toEqual([
    'THIRD-PARTY-NOTICES.txt',
    'package.json',
  ]);
  expect(names).toContain(JSON.parse(text('package.json')).main);
  expect(text('THIRD-PARTY-NOTICES.txt')).toMatch(/^@rancher\/shell\nApache-2.0\n\s*Apache License/m);
  expect(names.filter((name) => text(name).includes(join(ROOT, 'dashboard')))).toEqual([]);
});
