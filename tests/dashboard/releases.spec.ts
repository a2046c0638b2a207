import path from 'node:path';
import { readReleases } from '../../cli/hosting/releases';
import { DIST } from '../../scripts/project';
import { expect, test, withPools } from './support';

const withExtension = readReleases(DIST).filter(({ files }) => files.has('plugin/package.json'));

async function saveFullPool(tab) {
  const { pool } = tab;
  await tab.create('new');
  await pool.ready();
  await pool.pick('image', /^node-base/);
  await pool.pick('networks', /^storage-net/);
  await pool.pick('networks', /^k8s-net/);
  await pool.addRow('serverLabel', 'tier=db');
  await tab.save();
  const [{ config }] = tab.rancher.pools('new');
  expect(config).toMatchObject({
    imageId: '900001',
    networks: ['4002', '4001'],
    serverLabel: expect.arrayContaining(['tier=db']),
  });
  return config;
}

async function expectUnchangedIn(openDashboard, build, config) {
  const tab = await openDashboard({ ...build, ...withPools([{ config }]) });
  await tab.edit('old');
  await tab.pool.ready();
  await expect(tab.pool.control('image')).toContainText('node-base');
  await tab.save();
  expect(tab.rancher.pools('old')[0].config).toStrictEqual(config);
}

for (const { version } of withExtension) {
  const release = { pluginFolder: path.join(DIST, version, 'plugin') };

  test(`upgrade: a pool that ${version} saved opens and saves unchanged`, async ({ openDashboard }) => {
    await expectUnchangedIn(openDashboard, {}, await saveFullPool(await openDashboard(release)));
  });

  test(`roll back: ${version} loses nothing of a pool that is saved today`, async ({ openDashboard }) => {
    await expectUnchangedIn(openDashboard, release, await saveFullPool(await openDashboard()));
  });
}
