import { makeProject } from '../../sandbox/hetzner';
import { expect, test, withTemplate } from './support';

const UNCHANGED = { serverType: 'cx23' };

test('an entry that is added and removed leaves untidy stored lists alone', async ({ openRancher }) => {
  const key = `${makeProject().ssh_keys[0].public_key}\n`;
  const config = { additionalKey: [key], firewalls: [''], serverLabel: [' own = 1 '] };
  const tab = await openRancher(withTemplate(config));
  const { form } = tab;
  await tab.edit('workers');
  for (const [list, entry] of [
    ['additionalKey', 'deploy'],
    ['firewalls', 'base'],
  ]) {
    await form.pick(list, entry);
    await form.remove(list, entry);
  }
  await form.addRow('serverLabel', '');
  await form.part('serverLabel').getByRole('button', { name: 'Remove' }).last().click();
  const { body, stored } = await tab.save();
  expect(body.hetznerConfig).toEqual(UNCHANGED);
  expect(stored.hetznerConfig).toMatchObject(config);
});

test('picking again what is stored by name keeps the name', async ({ openRancher }) => {
  const tab = await openRancher(withTemplate({ placementGroup: 'control-plane', networks: ['k8s-net'] }));
  const { form } = tab;
  await tab.edit('workers');
  await form.pick('placementGroup', 'None');
  await form.remove('networks', 'k8s-net');
  await expect(form.part('flags').locator('del')).toHaveCount(2);
  await form.pick('placementGroup', 'control-plane');
  await form.pick('networks', 'k8s-net');
  expect((await tab.save()).body.hetznerConfig).toEqual(UNCHANGED);
});

test('the right value replaces a padded one, and clears its error', async ({ openRancher }) => {
  const userData = '#cloud-config\nhostname: a';
  const tab = await openRancher(
    withTemplate({ sshPort: '22 ', image: 'ubuntu-24.04 ', userData: `\n${userData}` }),
  );
  const { form } = tab;
  await tab.edit('workers');
  const errors = form.part('problems').locator('[data-severity=error]');
  await expect(errors).toHaveCount(2);
  await form.part('sshPort').fill('22');
  await form.search('image', 'Ubuntu 24.04');
  await form.problem('user-data-header').getByRole('button').click();
  await expect(errors).toHaveCount(0);
  expect((await tab.save()).stored.hetznerConfig).toMatchObject({
    sshPort: '22',
    image: 'ubuntu-24.04',
    userData,
  });
});

for (const order of [
  ['remove', 'type'],
  ['type', 'remove'],
]) {
  test(`a label moves from the nodes to the servers alone: ${order.join(', then ')}`, async ({
    openRancher,
  }) => {
    const tab = await openRancher(withTemplate({ serverLabel: ['lb=ingress'] }, { lb: 'ingress' }));
    const steps = {
      async remove() {
        await tab.labels.remove('lb');
        await expect(tab.form.part('mirrored')).toContainText('None yet');
      },
      type: () => tab.form.addRow('serverLabel', 'lb=ingress'),
    };
    await tab.edit('workers');
    for (const step of order) await steps[step]();
    const { stored } = await tab.save();
    expect(stored.labels).toEqual({});
    expect(stored.hetznerConfig.serverLabel).toEqual(['lb=ingress']);
  });
}
