import path from 'node:path';
import { BUILD } from '../../scripts/project';
import { oldestAndNewest, publishedReleases } from '../../scripts/releases/saved-by';
import { expect, test } from './support';
import { saveFullTemplate } from './support/full-template';

const WORKING_TREE = path.join(BUILD, 'bundle');

async function expectUnchangedIn(openRancher, bundleFolder, template) {
  const tab = await openRancher({ bundleFolder, templates: [template] });
  await tab.edit(template.name);
  await expect(tab.form.picker('image')).toHaveValue(/node-base/);
  await expect(tab.form.part('sshPort')).toHaveValue('2222');
  const { stored } = await tab.save();
  expect(stored.hetznerConfig, bundleFolder).toEqual(template.hetznerConfig);
  expect(stored.labels, bundleFolder).toEqual(template.labels);
}

for (const { version, bundleFolder } of oldestAndNewest(publishedReleases())) {
  test(`upgrade: what ${version} saved opens and saves unchanged`, async ({ openRancher }) => {
    const template = await saveFullTemplate(await openRancher({ bundleFolder }));
    await expectUnchangedIn(openRancher, WORKING_TREE, template);
  });

  test(`roll back: ${version} loses nothing of what is saved today`, async ({ openRancher }) => {
    await expectUnchangedIn(openRancher, bundleFolder, await saveFullTemplate(await openRancher()));
  });
}
