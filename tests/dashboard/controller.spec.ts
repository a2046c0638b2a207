import { load, loadAll } from 'js-yaml';
import { makeEmptyProject, OTHER_TOKEN, TOKEN } from '../../sandbox/hetzner';
import { expect, HAS_INLINE_USER_DATA, test } from './support';

const CLUSTER_POST = { method: 'POST', path: /provisioning\.cattle\.io\.cluster/ };

async function withController(tab, token = TOKEN) {
  await tab.create('shop');
  await tab.pool.ready();
  await tab.flip('controller');
  await tab.part('controllerToken').fill(token);
}

/** The cluster names exactly one Secret, which is there, is made out to it, and alone holds the token. */
function expectDelivery({ rancher }, name) {
  const { rkeConfig } = rancher.cluster(name).spec;
  const [secret, ...others] = rancher.secrets();
  expect(others).toEqual([]);
  expect(rkeConfig.machineSelectorFiles.map(({ fileSources }) => fileSources[0].secret.name)).toEqual([
    secret.metadata.name,
  ]);
  expect(secret.metadata.annotations).toEqual({ 'rke.cattle.io/object-authorized-for-clusters': name });
  expect(secret.metadata.ownerReferences).toEqual([
    {
      apiVersion: 'provisioning.cattle.io/v1',
      kind: 'Cluster',
      name,
      uid: rancher.cluster(name).metadata.uid,
    },
  ]);
  expect(load(secret.stringData.manifest).stringData.token).toBe(TOKEN);
  expect(JSON.stringify(rancher.writes.filter(({ path }) => !path.includes('secrets')))).not.toContain(TOKEN);
  return loadAll(rkeConfig.additionalManifest).map((each) => each?.spec?.chart ?? each?.kind);
}

async function failToCreate(tab, message) {
  await expect(tab.saveButton).toHaveText(/Create/);
  await tab.saveButton.click();
  await expect(tab.errors).toContainText(message);
}

test('two switches and a token add the controller, volumes and a load balancer', async ({
  openDashboard,
}) => {
  const tab = await openDashboard({ hetzner: { project: makeEmptyProject() } });
  const { page, rancher } = tab;
  await withController(tab, '');
  await expect(tab.beforeSave).toContainText('no API token');
  await tab.part('controllerToken').fill(` ${TOKEN}\n`);
  await tab.flip('ingress');
  await expect(page.locator('.labeled-select', { hasText: 'Cloud Provider' })).toContainText(/external/i);
  await tab.part('prepare').click();
  await expect(tab.part('preparation')).toBeHidden();
  await tab.openTab('additionalmanifest');
  await page.locator('section#additionalmanifest .CodeMirror').click();
  await page.keyboard.insertText('kind: Namespace');
  if (HAS_INLINE_USER_DATA) {
    await tab.pool.setQuantity(3);
    await expect(page.locator('[data-problem]')).toHaveCount(0);
    expect(tab.hetzner.project.firewalls[0].rules).toEqual([]);
  }
  await tab.save();

  expect(expectDelivery(tab, 'shop')).toEqual(['Namespace', 'hcloud-cloud-controller-manager', 'hcloud-csi']);
  const { rkeConfig } = rancher.cluster('shop').spec;
  expect(rkeConfig.machineGlobalConfig['disable-cloud-controller']).toBe(true);
  expect(rkeConfig.machineSelectorConfig[0].config['cloud-provider-name']).toBe('external');
  expect(JSON.stringify(rkeConfig.chartValues)).toMatch(/"enabled":true|LoadBalancer/);

  const before = structuredClone(rkeConfig);
  await tab.edit('shop');
  await expect(tab.part('ingress').locator('input')).toBeChecked();
  await tab.save();
  expect(rancher.cluster('shop').spec.rkeConfig).toEqual(before);
});

test('after a wrong token, a refused Secret, a failed save and a new name, the cluster gets one Secret', async ({
  openDashboard,
}) => {
  const tab = await openDashboard();
  const { rancher } = tab;
  await withController(tab, 'WRONG'.padEnd(64, '0'));
  await failToCreate(tab, 'Hetzner rejected the API token');
  await tab.part('controllerToken').fill(OTHER_TOKEN);
  await failToCreate(tab, 'another Hetzner project');
  await tab.part('controllerToken').fill(TOKEN);
  rancher.faults.push({ method: 'POST', path: /secrets/, status: 403, times: 1 });
  await failToCreate(tab, 'You may not create Secrets');
  expect(rancher.configs()).toEqual([]);
  rancher.faults.push({ method: 'POST', path: /secrets/, status: 504, stored: true, times: 1 });
  rancher.faults.push({ ...CLUSTER_POST, status: 500, times: 1 });
  await failToCreate(tab, 'The server failed');
  expect([...rancher.configs(), ...rancher.secrets()]).toEqual([]);
  await tab.setName('store');
  await expect(tab.pool.control('serverLabel').locator('input')).toHaveValue('cluster=store');
  await expect(tab.saveButton).toHaveText(/Create/);
  await tab.save();

  expect(expectDelivery(tab, 'store')).toEqual(['hcloud-cloud-controller-manager', 'hcloud-csi']);
});

test('switched off after a failed save, the controller leaves nothing behind', async ({ openDashboard }) => {
  const tab = await openDashboard();
  await withController(tab);
  tab.rancher.faults.push({ ...CLUSTER_POST, status: 500, times: 1 });
  await failToCreate(tab, 'The server failed');
  await tab.flip('controller');
  await expect(tab.saveButton).toHaveText(/Create/);
  await tab.save();

  expect(JSON.stringify(tab.rancher.cluster('shop').spec)).not.toMatch(/cloud-controller|external|hcloud/);
  expect(tab.rancher.secrets()).toEqual([]);
});

test('on K3s and by way of Edit as YAML, the page holds the charts and no token', async ({
  openDashboard,
}) => {
  const tab = await openDashboard();
  await withController(tab);
  await tab.choose('Kubernetes Version', /v1\.32\.5\+k3s1/);
  await tab.editAsYaml();
  await expect(tab.page.getByTestId('hetzner-yaml-notice')).toBeVisible();
  expect(tab.rancher.writes).toEqual([]);
  expect(await tab.yaml.evaluate(({ CodeMirror }) => CodeMirror.getValue())).not.toContain(TOKEN);
  await tab.backToForm();
  await tab.editAsYaml();
  await tab.saveYaml();

  expect(expectDelivery(tab, 'shop')).toEqual(['hcloud-cloud-controller-manager', 'hcloud-csi']);
  const { rkeConfig } = tab.rancher.cluster('shop').spec;
  expect(rkeConfig.additionalManifest).toContain('version: 1.30.1');
  expect(rkeConfig.machineGlobalConfig.disable).toEqual(['servicelb', 'local-storage']);
  expect(rkeConfig.machineSelectorConfig[0].config).toMatchObject({
    'kubelet-arg': ['cloud-provider=external'],
  });
  expect(JSON.stringify(rkeConfig)).not.toContain('cloud-provider-name');
});
