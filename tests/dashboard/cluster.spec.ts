import { network, makeProject } from '../../sandbox/hetzner';
import { expect, test, withPools } from './support';

const AUTOSCALER = 'cluster.provisioning.cattle.io/autoscaler-';

test("the checks follow the pool's size, the other pools and the cluster's settings", async ({
  openDashboard,
}) => {
  const project = makeProject();
  project.networks.push(network(4100, 'everything', '10.0.0.0/8', 'eu-central'));
  const config = { networks: ['4001'], usePrivateNetwork: true };
  const tab = await openDashboard({
    hetzner: { project },
    ...withPools([{ config }, { config }], {
      spec: { localClusterAuthEndpoint: { enabled: true } },
      rkeConfig: { machineSelectorConfig: [{ config: { 'cloud-provider-name': 'external' } }] },
    }),
  });
  const { pool, page } = tab;
  await tab.edit('old');
  await pool.ready();
  await expect(pool.problems).toHaveText([
    /cloud provider is external/,
    /authorized cluster endpoint will list private addresses/,
  ]);

  await tab.openTab('additionalmanifest');
  await page.locator('section#additionalmanifest .CodeMirror').click();
  await page.keyboard.insertText('chart: hcloud-cloud-controller-manager');
  await expect(pool.problem('controller-missing')).toBeHidden();
  await pool.pick('firewalls', 'wide-open');
  await expect(pool.problem('firewall-exposes')).toContainText('etcd');

  await tab.openTab('pool2');
  await pool.unpick('networks', 'k8s-net');
  await pool.pick('networks', /^everything/);
  await expect(pool.problem('range-overlap')).toContainText('pod range 10.42.0.0/16');
  await expect(pool.problem('pools-network')).toContainText('pool1');
  await pool.toggle('autoSpread');
  await pool.setQuantity(11);
  await expect(pool.problem('placement-too-small')).toContainText('can bring it to 11');
  await expect(tab.saveButton).toBeDisabled();
  await pool.setQuantity(9);
  await expect(tab.saveButton).toBeEnabled();

  await tab.openTab('pool1');
  await expect(pool.problem('pools-network')).toContainText('pool2');
});

test('an empty autoscaled pool is given the capacity of its server type, and no node is replaced', async ({
  openDashboard,
}) => {
  const bounds = { [`${AUTOSCALER}min-size`]: '0', [`${AUTOSCALER}max-size`]: '4' };
  const tab = await openDashboard(
    withPools([
      {},
      { config: { serverType: 'cx33' }, pool: { quantity: 0, machineDeploymentAnnotations: bounds } },
    ]),
  );
  const { pool, rancher } = tab;
  const before = structuredClone(rancher.pools('old')[1].config);
  await tab.edit('old');
  await tab.openTab('pool2');

  await expect(pool.problem('autoscaler-capacity')).toContainText('cx33');
  await expect(pool.control('capacity')).toContainText('resource-memory: "8G"');
  await pool.control('capacity').getByRole('button', { name: 'Add to the Pool' }).click();
  await expect(pool.problem('autoscaler-capacity')).toBeHidden();
  await tab.save();

  const [, saved] = rancher.pools('old');
  expect(saved.config).toStrictEqual(before);
  expect(saved.pool.machineDeploymentAnnotations).toEqual({
    ...bounds,
    [`${AUTOSCALER}resource-cpu`]: '4',
    [`${AUTOSCALER}resource-memory`]: '8G',
    [`${AUTOSCALER}resource-ephemeral-storage`]: '80G',
  });
});
