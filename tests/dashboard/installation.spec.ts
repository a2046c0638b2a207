import { schemaOf } from '../../sandbox/driver';
import { expect, test, withPools } from './support';

test('without the credential annotation, both pages that need it name the fix', async ({ openDashboard }) => {
  const tab = await openDashboard({ installation: { annotations: {} }, credentials: {} });
  const notice = tab.page.locator('[data-problem=credential-annotation]');
  const fix = 'kubectl annotate --overwrite nodedriver hetzner privateCredentialFields=apiToken';

  await tab.visitNewCredential();
  await expect(notice).toContainText(fix);
  await tab.visitCreate();
  await expect(notice).toContainText(fix);
});

test('a driver registered under another display name is explained where its form would be', async ({
  openDashboard,
}) => {
  const tab = await openDashboard({ installation: { displayName: 'hetzner_instrumented' } });
  await tab.visitCreate('hetzner_instrumented');
  await expect(tab.page.locator('[data-problem=driver-display-name]')).toContainText('hetzner_instrumented');
});

test('a driver with a generated name, another binary and no allow-list entry gets three diagnoses', async ({
  openDashboard,
}) => {
  const { serverLabel, imageId, userDataFromFile, ...foreign } = schemaOf('5.0.2');
  const tab = await openDashboard({
    installation: { name: 'nd-abc12', schema: foreign, whitelistDomains: [] },
  });
  const { pool } = tab;
  await tab.create('doomed');

  await expect(tab.clusterProblem('driver-name')).toContainText('named nd-abc12');
  await expect(tab.clusterProblem('driver-foreign')).toContainText('Keep it while any cluster uses it');
  await expect(pool.control('failure')).toContainText(
    "Add api.hetzner.cloud to the node driver's Whitelist Domains",
  );
  await expect(pool.control('serverLabel')).toContainText('The installed driver has no such option.');
  expect(tab.hetzner.requests).toEqual([]);

  await pool.control('serverType').fill('cx23');
  await pool.control('image').fill('ubuntu-24.04');
  await expect(tab.beforeSave.locator('p:has(.icon-error)')).toHaveText([/nd-abc12/]);
  await expect(tab.saveButton).toBeDisabled();
});

test('a second extension for the Hetzner form is named, whichever form is on show', async ({
  openDashboard,
}) => {
  const tab = await openDashboard({ hasRivalExtension: true });
  await tab.visitCreate();
  await expect(tab.page.locator('[data-problem=extension-conflict]')).toHaveText([/hetzner-node-driver/]);
});

test("on the zsys driver, its own pool has no error, and a new one joins the cluster's firewall", async ({
  openDashboard,
}) => {
  const config = { firewalls: [], clusterId: 'old', createFirewall: true, networks: ['4001'] };
  const tab = await openDashboard({
    installation: { schema: schemaOf('zsys') },
    ...withPools([{ config }]),
  });
  const before = structuredClone(tab.rancher.pools('old')[0].config);
  await tab.edit('old');
  await tab.pool.ready();
  await expect(tab.page.locator('[data-problem] .icon-error, [data-problem=driver-foreign]')).toHaveCount(0);

  await tab.addPool();
  await tab.save();
  const [kept, added] = tab.rancher.pools('old').map((pool) => pool.config);
  expect(kept).toStrictEqual(before);
  expect(added).toMatchObject({ clusterId: 'old', createFirewall: true });
});
