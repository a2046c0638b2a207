// Holds the fake Rancher to the real Dashboard, in the parts that the other tests take on trust.
import { CLUSTERS_PAGE } from '../../sandbox/dashboard';
import { TOKEN } from '../../sandbox/hetzner';
import { expect, test, withPools } from './support';

const CREDENTIALS_PAGE = '/c/_/manager/cloudCredential';

test('a cluster is saved from Edit as YAML, and from its own YAML page', async ({ openDashboard }) => {
  const tab = await openDashboard(withPools([{}]));
  const quantity = () => tab.rancher.pools('old')[0].pool.quantity;

  await tab.edit('old');
  await tab.editAsYaml();
  await tab.replaceInYaml('quantity: 3', 'quantity: 4');
  await tab.saveYaml();
  expect(quantity()).toBe(4);

  await tab.visit(`${CLUSTERS_PAGE}/fleet-default/old?mode=edit&as=yaml`);
  await tab.replaceInYaml('quantity: 4', 'quantity: 5');
  await tab.saveYaml();
  expect(quantity()).toBe(5);
});

test("someone else's edit reaches the page, unless the socket is lost", async ({ openDashboard }) => {
  const tab = await openDashboard(withPools([{}]));
  const { rancher } = tab;
  await tab.edit('old');

  rancher.pushChanges = false;
  rancher.editCluster('old', ({ spec }) => (spec.rkeConfig.machinePools[0].quantity = 7));
  rancher.pushChanges = true;
  rancher.editConfig('old', 'pool1', { serverType: 'cx43' });
  await expect
    .poll(() => tab.cached('rke-machine-config.cattle.io.hetznerconfig', 'fleet-default/nc-old-pool1'))
    .toMatchObject({ serverType: 'cx43' });
  expect(await tab.cached('provisioning.cattle.io.cluster', 'fleet-default/old')).toMatchObject({
    spec: { rkeConfig: { machinePools: [{ quantity: 3 }] } },
  });
});

test('a dropped connection reaches the page as a failure, and is not tried again', async ({
  openDashboard,
}) => {
  const tab = await openDashboard(withPools([{}]));
  await tab.edit('old');
  await tab.pool.setQuantity(4);
  tab.rancher.faults.push({ method: 'PUT', path: /\.clusters\//, status: 'disconnect', times: 1 });
  await tab.saveButton.click();

  await expect(tab.errors).toContainText('(no reply)');
  expect(tab.rancher.writes.filter(({ path }) => path.includes('.clusters/'))).toHaveLength(1);
});

test('a credential is listed, shown and opened for editing, without its token', async ({ openDashboard }) => {
  const tab = await openDashboard();
  const { page } = tab;
  const [{ id }] = tab.rancher.credentials.all;

  for (const path of [CREDENTIALS_PAGE, `${CREDENTIALS_PAGE}/${id}`, `${CREDENTIALS_PAGE}/${id}?mode=edit`]) {
    await tab.visit(path);
    await expect(page.locator('main')).toContainText('production');
    if (path !== CREDENTIALS_PAGE) await expect(page.getByTestId('hetzner-apiToken')).toBeVisible();
    expect(await page.content()).not.toContain(TOKEN);
  }
});
