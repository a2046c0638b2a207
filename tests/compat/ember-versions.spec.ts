import { cpSync } from 'node:fs';
import path from 'node:path';
import { TOKEN } from '../../sandbox';
import { BUILD } from '../../scripts/project';
import { expect, test } from '../browser/support';
import { buildOnOlderEmber } from './older-ember';

// The package of 3.22 has no production build, so that run also meets Ember's assertions.
const HOSTS = {
  '3.9': (folder) => buildOnOlderEmber(folder, '3.9', 'ember.prod.js'),
  '3.12': (folder) => buildOnOlderEmber(folder, '3.12', 'ember.prod.js'),
  '3.22': (folder) => buildOnOlderEmber(folder, '3.22', 'ember.debug.js'),
  '3.24': (folder) => cpSync(path.join(BUILD, 'app'), folder, { recursive: true }),
};

const STORED = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cpx32', image: 'ubuntu-24.04' };

for (const [version, writeHost] of Object.entries(HOSTS)) {
  test(`on Ember ${version}, the form shows a stored template and saves an edit over someone else's`, async ({
    openRancher,
  }) => {
    const uiFolder = test.info().outputPath('app');
    writeHost(uiFolder);
    const tab = await openRancher({ uiFolder, templates: [{ name: 'workers', hetznerConfig: STORED }] });
    expect(await tab.ui.evaluate('Ember.VERSION')).toMatch(`${version}.`);

    await tab.edit('workers');
    const location = tab.modal.getByTestId('hetzner-serverLocation');
    await expect(location.locator('input')).toHaveValue(/fsn1|Falkenstein/);
    await location.locator('input').click();
    await location.locator('.searchable-option', { hasText: 'Helsinki' }).click();
    await tab.modal.locator('.accordion-header', { hasText: 'Advanced' }).click();
    await tab.modal.getByTestId('hetzner-sshUser').fill('deploy');
    await tab.form.search('placementGroup', 'spread');
    tab.rancher.templates.edit('workers', { labels: { lb: 'ingress' } });
    expect(await tab.save()).toBeNull();
    expect(await tab.labels.entries()).toEqual([['lb', 'ingress']]);
    await tab.save();

    expect(await tab.errors()).toEqual([]);
    expect(tab.rancher.templates.stored[0].hetznerConfig).toMatchObject({
      ...STORED,
      serverLocation: 'hel1',
      sshUser: 'deploy',
      placementGroup: 'spread',
    });
    expect(tab.rancher.templates.stored[0].labels).toEqual({ lb: 'ingress' });
  });
}
