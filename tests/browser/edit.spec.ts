import { TOKEN } from '../../sandbox';
import { expect, holding, STORED_TEMPLATES, test, withTemplate } from './support';

for (const { name, hetznerConfig, labels } of STORED_TEMPLATES) {
  test(`open and save: ${name}`, async ({ openRancher }) => {
    const tab = await openRancher(holding(name));
    await tab.edit(name);
    await expect(tab.form.part('flags')).toContainText(`--hetzner-server-type ${hetznerConfig.serverType}`);
    const { body, stored } = await tab.save();
    const repair = name === 'blank-label' ? { serverLabel: [] } : {};
    expect(body.hetznerConfig).toEqual({ serverType: hetznerConfig.serverType, ...repair });
    expect(stored.hetznerConfig).toEqual({ ...hetznerConfig, ...repair });
    expect(stored.labels).toEqual(labels);
  });
}

test('stored values show before Hetzner answers, and can be saved meanwhile', async ({ openRancher }) => {
  const tab = await openRancher({ ...holding('terraform-names'), faults: [{ kind: 'hang' }] });
  await tab.edit('terraform-names');
  await expect(tab.form.picker('serverType')).toHaveValue('cpx21 (loading…)');
  await expect(tab.form.part('networks')).toContainText('k8s-net');
  await tab.form.part('userData').fill('');
  await tab.form.part('usePrivateNetwork').uncheck();
  expect((await tab.save()).body.hetznerConfig).toEqual({
    serverType: 'cpx21',
    userData: '',
    usePrivateNetwork: false,
  });
});

test('retired values are marked, not swapped, and do not block another edit', async ({ openRancher }) => {
  const tab = await openRancher(holding('image-by-name-2018'));
  await tab.edit('image-by-name-2018');
  await expect(tab.form.picker('serverType')).toHaveValue('cx21 (not found)');
  await expect(tab.form.picker('image')).toHaveValue('ubuntu-16.04 (not found)');
  await expect(tab.form.problem('type-unknown')).toContainText('does not block saving');
  await tab.form.pick('firewalls', 'base');
  expect((await tab.save()).body.hetznerConfig).toEqual({ serverType: 'cx21', firewalls: ['5001'] });
});

test('a retired type and image name what takes their place, and a click on each stores it', async ({
  openRancher,
}) => {
  const tab = await openRancher(withTemplate({ serverType: 'cpx21', image: 'debian-11' }));
  await tab.edit('workers');
  const retired = tab.form.problem('type-retired');
  await expect(retired).toContainText('cx33 (4 shared vCPU, 8 GB RAM, 80 GB disk), at 3.50 EUR a month more');
  await retired.getByRole('button', { name: 'Use cx33' }).click();
  await tab.form.problem('image-gone').getByRole('button', { name: 'Use debian-12' }).click();
  await expect(tab.form.picker('serverType')).toHaveValue(/^cx33/);
  const { body, stored } = await tab.save();
  expect(body.hetznerConfig).toEqual({ serverType: 'cx33', image: 'debian-12' });
  expect(stored.hetznerConfig).toMatchObject({ serverLocation: 'fsn1', ...body.hetznerConfig });
});

test('a legacy field shows with its repair', async ({ openRancher }) => {
  const tab = await openRancher(withTemplate({ disablePublic6: true }));
  await tab.edit('workers');
  await expect(tab.form.part('disablePublic6')).toBeChecked();
  await tab.form.problem('flag-misnamed').getByRole('button').click();
  await expect(tab.form.part('disablePublicIpv6')).toBeChecked();
  const { flags } = await tab.save();
  expect(flags.filter((flag) => flag.includes('public'))).toEqual(['--hetzner-disable-public-ipv6']);
});

test('a clone copies the config, drops a hidden key and leaves the original alone', async ({
  openRancher,
}) => {
  const config = { networks: ['storage-net', '4001'], serverLabel: ['own=1', 'lb=ingress'] };
  const tab = await openRancher(withTemplate({ ...config, onError: '0' }, { lb: 'ingress' }));
  const original = structuredClone(tab.rancher.templates.stored[0]);
  await tab.clone('workers');
  await tab.setName('copy');
  await tab.form.pick('serverLocation', 'Nuremberg');
  const { method, stored } = await tab.save();
  expect(method).toBe('POST');
  expect(stored.hetznerConfig).toMatchObject({ ...config, apiToken: TOKEN, serverLocation: 'nbg1' });
  expect(stored.hetznerConfig).not.toHaveProperty('onError');
  expect(tab.rancher.templates.stored[0]).toEqual(original);
});

test('a cancelled edit leaves no trace', async ({ openRancher }) => {
  const tab = await openRancher(withTemplate());
  await tab.edit('workers');
  await tab.form.pick('serverType', 'cx33');
  await tab.cancel();
  await tab.edit('workers');
  await expect(tab.form.picker('serverType')).toHaveValue(/^cx23/);
  expect((await tab.save()).body.hetznerConfig).toEqual({ serverType: 'cx23' });
});

test("a Docker script that is older than the image is named, until Rancher's own field is corrected", async ({
  openRancher,
}) => {
  const engineInstallURL = 'https://releases.rancher.com/install-docker/19.03.sh';
  const tab = await openRancher(withTemplate({}, {}, { engineInstallURL }));
  await tab.edit('workers');
  const warning = tab.form.problem('docker-too-old');
  await expect(warning).toContainText('19.03');

  const options = await tab.openHostSection('Engine Options');
  await options.locator('input').first().fill(engineInstallURL.replace('19.03', '27.2'));
  await expect(warning).toHaveCount(0);
});
