import { expect, HAS_INLINE_USER_DATA, test, withPools } from './support';

const CLUSTER_PUT = { method: 'PUT', path: /provisioning\.cattle\.io\.cluster/ };
const CONFIG_PUT = { method: 'PUT', path: /hetznerconfig/ };

test('an edit that is taken back, by hand or by Undo, leaves untidy stored values as they are', async ({
  openDashboard,
}) => {
  const config = {
    additionalKey: [`${'ssh-ed25519 '.padEnd(80, 'A')} someone\n`],
    firewalls: [''],
    networks: ['k8s-net'],
    placementGroup: 'control-plane',
    serverLabel: [' a=1 '],
  };
  const tab = await openDashboard(withPools([{ config }]));
  const { pool, rancher } = tab;
  const before = structuredClone(rancher.pools('old')[0].config);
  await tab.edit('old');
  await pool.ready();
  await pool.showAdvanced();

  const detours = [
    [() => pool.pick('additionalKey', 'ops'), () => pool.unpick('additionalKey', 'ops')],
    [() => pool.pick('firewalls', 'wide-open'), () => pool.unpick('firewalls', 'wide-open')],
    [() => pool.unpick('networks', 'k8s-net'), () => pool.pick('networks', /^k8s-net/)],
    [() => pool.pick('placementGroup', 'None'), () => pool.pick('placementGroup', /^control-plane/)],
    [
      () => pool.addRow('serverLabel', 'b=2'),
      () => pool.control('serverLabel').getByRole('button', { name: 'Remove' }).last().click(),
    ],
  ];
  for (const [edit, takeBack] of detours) {
    for (const back of [takeBack, () => pool.undo()]) {
      await edit();
      await expect(pool.control('replacement')).toBeVisible();
      await back();
      await expect(pool.control('replacement')).toBeHidden();
    }
  }
  await tab.save();

  expect(rancher.pools('old')[0].config).toStrictEqual(before);
});

test('typing the right value over a padded one saves it', async ({ openDashboard }) => {
  const tab = await openDashboard(withPools([{ config: { sshPort: '22 ', image: 'ubuntu-24.04 ' } }]));
  const { pool } = tab;
  await tab.edit('old');
  await pool.ready();
  await expect(pool.field('sshPort')).toContainText('already stored');

  await pool.control('sshPort').fill('22');
  await pool.pick('image', 'Ubuntu 24.04');
  await expect(pool.problems).toHaveCount(0);
  await tab.saveAndConfirm();

  expect(tab.rancher.pools('old')[0].config).toMatchObject({ sshPort: '22', image: 'ubuntu-24.04' });
});

test("after a failure of the cluster's save, the form says that the new type is stored, and the old one can be saved again", async ({
  openDashboard,
}) => {
  const tab = await openDashboard(withPools([{}]));
  const { pool, rancher } = tab;
  await tab.edit('old');
  await pool.pick('serverType', /^cx33/);
  await pool.setQuantity(4);
  rancher.faults.push({ ...CLUSTER_PUT, status: 500, times: 1 });
  await tab.saveButton.click();
  await tab.confirm();
  await expect(tab.errors).toContainText(
    /The server failed.*already stored your changes to the machine config of pool pool1/s,
  );

  expect(rancher.pools('old')[0].config.serverType).toBe('cx33');
  await expect(pool.control('saved-meanwhile')).toContainText('cx23 → cx33');
  await expect(pool.control('replacement')).toBeHidden();
  await pool.pick('serverType', /^cx23/);
  await expect(pool.control('replacement')).toContainText('cx33 → cx23');
  await tab.saveAndConfirm();
  expect(rancher.pools('old')[0].config.serverType).toBe('cx23');
});

test('an undo after a lost reply does not pass for the old type', async ({ openDashboard }) => {
  const tab = await openDashboard({ pushChanges: false, ...withPools([{}]) });
  const { pool, rancher } = tab;
  await tab.edit('old');
  await pool.pick('serverType', /^cx33/);
  rancher.faults.push({ ...CONFIG_PUT, status: 504, stored: true, times: 1 });
  await tab.saveButton.click();
  await expect(tab.dialog).toBeVisible();
  // The look after the lost reply fails too, so the page cannot know.
  const reads = { method: 'GET', path: /provisioning\.cattle\.io\.clusters\// };
  rancher.faults.push({ ...reads, times: 1 }, { ...reads, status: 500, times: 2 });
  await tab.confirm();
  await expect(tab.errors).toContainText('did not confirm');
  await expect.poll(() => rancher.faults.every(({ times }) => !times)).toBe(true);
  await pool.undo();
  await tab.saveButton.click();
  await expect(tab.dialog).toContainText(/has changed in Rancher .* cx23 → cx33/s);
  await tab.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(pool.control('serverType')).toContainText('cx33');
});

test("a new cluster's pool is stored as shown after two failed attempts", async ({ openDashboard }) => {
  const tab = await openDashboard();
  const { pool, rancher } = tab;
  await tab.create('new');
  await pool.ready();
  rancher.faults.push({ ...CLUSTER_PUT, method: 'POST', status: 500, times: 2 });
  await pool.pick('networks', /^k8s-net/);

  for (const edit of [() => pool.pick('serverType', /^cx33/), () => pool.pick('serverType', /^cx23/)]) {
    const refused = tab.page.waitForResponse((response) => response.status() === 500);
    await tab.saveButton.click();
    await refused;
    await expect(tab.saveButton).toHaveText(/Create/);
    await edit();
  }
  await pool.unpick('networks', 'k8s-net');
  await tab.save();

  const { config } = rancher.pools('new')[0];
  expect(config.serverType).toBe('cx23');
  expect(config.networks).toEqual(['new']);
});

for (const pushChanges of [true, false]) {
  test(`an edit is laid over someone else's, which the page ${pushChanges ? 'hears of' : 'has missed'}`, async ({
    openDashboard,
  }) => {
    const tab = await openDashboard({
      pushChanges,
      ...withPools([{ config: { networks: ['4001', '4002'] } }]),
    });
    const { pool, rancher } = tab;
    await tab.edit('old');
    await pool.pick('serverType', /^cx33/);

    rancher.editConfig('old', 'pool1', { serverType: 'cx43', networks: ['4002'], sshUser: 'ops' });
    if (pushChanges) await expect(pool.control('saved-meanwhile')).toContainText('cx23 → cx43');
    await tab.saveButton.click();
    await expect(tab.dialog).toContainText('cx43 → cx33');
    await expect(pool.control('networks').locator('.vs__selected')).toHaveText([/storage-net/]);

    // The answer is to a question that no longer holds, so it is asked again.
    rancher.editConfig('old', 'pool1', { serverType: 'cx53' });
    await tab.confirm();
    await expect(tab.dialog).toContainText('cx53 → cx33');
    await tab.confirm();

    await expect
      .poll(() => rancher.pools('old')[0].config)
      .toMatchObject({ serverType: 'cx33', networks: ['4002'], sshUser: 'ops' });
  });
}

test("every pool's cloud-init shows, and is stored as typed", async ({ openDashboard }) => {
  test.skip(!HAS_INLINE_USER_DATA, 'This Rancher cannot hand cloud-init to a pool.');
  const [first, second] = ['one', 'two'].map((name) => ({ userData: `#cloud-config\nfqdn: ${name}\n` }));
  const tab = await openDashboard(withPools([{ config: first }, { config: second }]));
  const { pool } = tab;
  await tab.edit('old');
  await expect(pool.control('userData')).toContainText('fqdn: one');
  await tab.openTab('pool2');
  await expect(pool.control('userData')).toContainText('fqdn: two');

  const userData = '#cloud-config\nwrite_files:\n  - path: /etc/motd\n    content: |\n      Hello\n';
  await pool.typeCode('userData', userData);
  await tab.saveAndConfirm();
  expect(tab.rancher.pools('old').map(({ config }) => config.userData)).toEqual([first.userData, userData]);
});

test("a clone is refused, and the original's configs stay", async ({ openDashboard }) => {
  const tab = await openDashboard(withPools([{}]));
  await tab.visit('/c/_/manager/provisioning.cattle.io.cluster/fleet-default/old?mode=clone');
  await tab.page.getByText('Hetzner Cloud').click();
  await tab.setName('copy');

  await expect(tab.beforeSave).toContainText("share the original cluster's machine configs");
  await expect(tab.page.getByTestId('hetzner-tab')).toHaveCount(0);
  await expect(tab.pool.field('serverType').locator('.labeled-select')).toHaveClass(/disabled/);
  await tab.page.getByRole('button', { name: 'Edit as YAML' }).click();

  await expect(tab.errors).toContainText('create a new cluster instead');
  expect(tab.rancher.writes).toEqual([]);
});
