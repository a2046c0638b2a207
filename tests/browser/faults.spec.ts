import { Gate } from '../../sandbox/gate';
import { OTHER_TOKEN, TOKEN } from '../../sandbox';
import { makeProject } from '../../sandbox/hetzner';
import { expect, test, withTemplate } from './support';

const FAULTS = {
  'Hetzner rejected the API token': { status: 401 },
  'rate limit': { status: 429 },
  'API is unavailable': { status: 503 },
  'is not JSON': { kind: 'not-json' },
};

for (const [message, fault] of Object.entries(FAULTS)) {
  test(`"${message}" comes with a retry that keeps the token`, async ({ openRancher }) => {
    const tab = await openRancher({ faults: [fault] });
    await tab.add();
    await tab.form.submitToken();
    await expect(tab.form.part('failures')).toContainText(message);
    await expect(tab.form.part('apiToken')).toHaveValue(TOKEN);
    await tab.allReplies();
    tab.hetzner.recover();
    await tab.form.part('failures').getByRole('button', { name: 'Retry' }).click();
    await expect(tab.form.picker('serverType')).toHaveValue(/^cx23/);
    await tab.setName('workers');
    expect((await tab.save()).stored.hetznerConfig.image).toBe('ubuntu-24.04');
  });
}

test('a hang ends in a message, and the template stays editable by hand', async ({ openRancher }) => {
  const tab = await openRancher({ ...withTemplate(), faults: [{ kind: 'hang', path: 'server_types' }] });
  await tab.edit('workers');
  await expect(tab.form.part('failures')).toContainText(
    'Could not load server types. Hetzner did not answer in time.',
    { timeout: 20_000 },
  );
  await tab.form.part('serverType').fill(' cx33 ');
  expect((await tab.save()).body.hetznerConfig).toEqual({ serverType: 'cx33' });
});

test('a failed later page is a failure of that list, not a short list', async ({ openRancher }) => {
  const faults = [
    { path: 'networks', page: 2, status: 500 },
    { path: 'firewalls', kind: 'endless' },
  ];
  const tab = await openRancher({ project: makeProject({ networks: 60 }), faults });
  await tab.form.start();
  await expect(tab.form.part('failures')).toContainText('Could not load networks.');
  await expect(tab.form.part('failures')).toContainText(
    'Could not load firewalls. A list from Hetzner has too many pages',
  );
  await tab.form.addRow('networks', 'net-58');
  tab.hetzner.recover();
  await tab.form.part('failures').getByRole('button').first().click();
  await expect(tab.form.part('networks').locator('li')).toContainText('net-58 (172.16.57.0/24');
  expect((await tab.save()).stored.hetznerConfig.networks).toEqual(['net-58']);
});

test('late replies for an earlier token are dropped', async ({ openRancher }) => {
  const gate = new Gate();
  const tab = await openRancher({ faults: [{ path: 'networks', kind: 'held', gate, times: 1 }] });
  const [late] = await Promise.all([tab.page.waitForRequest(/v1.networks/), tab.form.start(), gate.reached]);
  await tab.form.submitToken(OTHER_TOKEN);
  await expect(tab.form.part('price')).toContainText('USD');
  gate.open();
  // There is no response if the form has withdrawn the request.
  await (await late.response())?.finished();
  expect(await tab.form.options('networks')).toEqual(['other-net (192.168.0.0/16, eu-central)']);
  await tab.form.pick('networks', 'other-net');
  expect((await tab.save()).stored.hetznerConfig).toMatchObject({
    apiToken: OTHER_TOKEN,
    networks: [String(2 ** 40)],
  });
});

test('closing the dialog in mid-request stops the requests', async ({ openRancher }) => {
  const tab = await openRancher({ faults: [{ kind: 'hang' }] });
  const { page } = tab;
  const sent = [];
  page.on('request', (request) => request.url().includes('api.hetzner.cloud') && sent.push(request));
  await page.clock.install();
  await tab.add();
  await tab.form.submitToken();
  await expect.poll(() => tab.hetzner.requests.length).toBeGreaterThan(0);
  await tab.cancel();
  await expect.poll(() => sent.every((request) => request.failure())).toBe(true);

  // Every pause before a retry ends, and a request of the test's own goes out behind any that this brings.
  await page.clock.fastForward('00:30');
  await Promise.all([page.waitForRequest(/\?last$/), tab.ui.evaluate(() => void fetch('/v3?last'))]);
  expect(sent).toHaveLength(6);
});

test('markup in every name stays text', async ({ openRancher }) => {
  const markup = '<img src=x onerror="window.hacked=1">{{x}}{y}';
  const project = makeProject();
  for (const list of [
    'networks',
    'firewalls',
    'ssh_keys',
    'placement_groups',
    'load_balancers',
    'volumes',
    'primary_ips',
  ]) {
    for (const row of project[list]) row.name = markup;
  }
  for (const row of project.images) row.description = markup;
  for (const row of project.locations) row.city = markup;
  const config = { networks: ['4003', markup], serverLabel: [markup], userData: markup, sshUser: markup };
  const tab = await openRancher({
    ...withTemplate(config),
    project,
    credentials: [{ name: markup, token: TOKEN }],
  });
  await tab.edit('workers');
  await tab.form.pick('cloudCredentialId', '<img');
  await expect(tab.form.problem('network-zone')).toContainText(markup);
  await expect(tab.form.part('selections')).toContainText(markup);
  await expect(tab.form.part('flags')).toContainText(markup);
  for (const key of [
    'serverLocation',
    'image',
    'networks',
    'firewalls',
    'additionalKey',
    'placementGroup',
    'volumes',
    'primaryIpv4',
  ]) {
    expect((await tab.form.options(key)).join()).toContain(markup);
  }
  await expect(tab.modal.locator('img')).toHaveCount(0);
  expect(await tab.ui.evaluate(() => window.hacked)).toBeUndefined();
});

for (const [title, times] of Object.entries({ 'one dropped request': 1, 'an outage': undefined })) {
  test(`after ${title} the proxy is tried again, where Hetzner is out of the browser's reach`, async ({
    openRancher,
  }) => {
    const tab = await openRancher();
    await tab.page.route('https://api.hetzner.cloud/**', (route) => route.abort());
    tab.rancher.faults.push({ path: /meta.proxy.api/, status: 502, times });
    await tab.add();
    await tab.form.submitToken();
    if (!times) {
      await expect(tab.form.part('refresh').locator('.icon-refresh')).toBeAttached();
      tab.rancher.faults.length = 0;
      await tab.form.part('failures').getByRole('button', { name: 'Retry' }).click();
    }
    await expect(tab.form.picker('serverLocation')).toHaveValue(/^Falkenstein/);
    await tab.setName('workers');
    await expect(tab.form.part('failures')).toHaveText('');
    expect((await tab.save()).stored.hetznerConfig).toMatchObject({
      serverLocation: 'fsn1',
      serverType: 'cx23',
    });
  });
}
