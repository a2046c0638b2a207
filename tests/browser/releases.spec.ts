import path from 'node:path';
import { readReleases } from '../../cli/hosting/releases';
import { BUILD, DIST } from '../../scripts/project';
import { expect, test } from './support';

const WORKING_TREE = path.join(BUILD, 'bundle');

async function saveFullTemplate(tab) {
  const { form } = tab;
  await form.start();
  for (const title of ['Cloud-init', 'Advanced', 'Server Labels']) await form.openSection(title);
  await form.pick('image', 'node-base');
  await form.pick('networks', 'storage-net');
  await form.pick('networks', 'k8s-net');
  await form.pick('additionalKey', 'ops');
  await form.part('userData').fill('#cloud-config\nhostname: a');
  await form.part('sshPort').fill('2222');
  await form.part('disablePublicIpv6').check();
  await form.addRow('serverLabel', 'tier=db');
  await tab.labels.add('lb', 'ingress');
  const { stored } = await tab.save();
  expect(stored.hetznerConfig.serverLabel).toEqual(['tier=db', 'lb=ingress']);
  return stored;
}

async function expectUnchangedIn(openRancher, bundleFolder, { name, labels, hetznerConfig }) {
  const tab = await openRancher({ bundleFolder, templates: [{ name, labels, hetznerConfig }] });
  await tab.edit(name);
  await expect(tab.form.picker('image')).toHaveValue(/node-base/);
  await expect(tab.form.part('sshPort')).toHaveValue('2222');
  const { stored } = await tab.save();
  expect(stored.hetznerConfig, bundleFolder).toEqual(hetznerConfig);
  expect(stored.labels, bundleFolder).toEqual(labels);
}

for (const { version } of readReleases(DIST)) {
  const release = path.join(DIST, version);

  test(`upgrade: what ${version} saved opens and saves unchanged`, async ({ openRancher }) => {
    await expectUnchangedIn(
      openRancher,
      WORKING_TREE,
      await saveFullTemplate(await openRancher({ bundleFolder: release })),
    );
  });

  test(`roll back: ${version} loses nothing of what is saved today`, async ({ openRancher }) => {
    await expectUnchangedIn(openRancher, release, await saveFullTemplate(await openRancher()));
  });
}
