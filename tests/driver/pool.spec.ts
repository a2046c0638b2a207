import { expect, test } from '../dashboard/support';
import { judgeByCloudInit } from '../proofs/support/cloud-init';
import { Node, NODE_NAME } from './support/machine';
import { CHOSEN_SERVER, LABEL_SETS, orderOf, serversOf } from './support/servers';

for (const [title, labels] of Object.entries(LABEL_SETS)) {
  test(`a pool with ${title} gives the server that its form showed`, async ({ openDashboard }) => {
    const tab = await openDashboard();
    const { pool, hetzner } = tab;
    await tab.create('shop');
    await pool.ready();
    await pool.pick('serverType', /^cax21/);
    await pool.pick('image', /debian.12/i);
    await pool.pick('networks', /^k8s-net/);
    await pool.pick('firewalls', 'base');
    await pool.showAdvanced();
    await pool.typeCode('userData', '#cloud-config\npackages: [jq]');
    // A new pool starts with the label cluster=shop.
    await pool.control('serverLabel').getByRole('button', { name: 'Remove' }).click();
    for (const [key, value] of Object.entries(labels)) await pool.addKubernetesLabel(key, value);
    await expect(pool.control('flags').getByText('--hetzner-server-label')).toHaveCount(
      Object.keys(labels).length,
    );
    await tab.save();

    const [{ config }] = tab.rancher.pools('shop');
    const { ending, log } = await new Node(hetzner, 'rke2', config).create();
    expect(ending, log).toBe('succeeds');
    expect(serversOf(hetzner)).toEqual([{ ...CHOSEN_SERVER, labels }]);
    const { user_data } = orderOf(hetzner, NODE_NAME);
    expect(user_data).toMatch(/packages:\s+- jq/);
    expect(user_data).toContain('range=10.0.0.0/16');
    const { status, output } = judgeByCloudInit(user_data);
    expect(status, output).toBe(0);
  });
}
