import { OTHER_TOKEN, TOKEN } from '../../sandbox';
import { expect, holding, test, withTemplate } from './support';

test('where Hetzner is not allow-listed, a typed token goes there directly and nowhere else', async ({
  openRancher,
}) => {
  const tab = await openRancher({ allowListed: false });
  const traces = [];
  tab.page.on('request', (request) => traces.push(request.url()));
  tab.page.on('console', (message) => traces.push(message.text()));
  await tab.form.start();
  expect(tab.hetzner.requests.filter(({ headers }) => headers.via)).toEqual([]);
  traces.push(
    await tab.ui.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie])),
    await tab.modal.innerHTML(),
  );
  expect(traces.join()).not.toContain(TOKEN);
  expect((await tab.save()).stored.hetznerConfig.serverType).toBe('cx23');
});

test('a write-only token is neither needed nor erased, and a clone asks for one', async ({ openRancher }) => {
  const tab = await openRancher({ ...withTemplate(), privateToken: true });
  await tab.edit('workers');
  await tab.form.part('apiToken').fill('x');
  await tab.form.part('apiToken').fill('');
  await tab.form.part('serverType').fill('cx33');
  const { body, stored } = await tab.save();
  expect(body.hetznerConfig).toEqual({ serverType: 'cx33' });
  expect(stored.hetznerConfig.apiToken).toBe(TOKEN);

  await tab.clone('workers');
  await tab.setName('copy');
  expect(await tab.save()).toBeNull();
  expect(await tab.errors()).toEqual([expect.stringContaining("does not pass the original's on to a clone")]);
  await tab.form.submitToken(OTHER_TOKEN);
  expect((await tab.save()).stored.hetznerConfig).toMatchObject({
    apiToken: OTHER_TOKEN,
    serverType: 'cx33',
  });
});

test('a wrong token that was never submitted is not saved over a working one', async ({ openRancher }) => {
  const tab = await openRancher(withTemplate());
  await tab.edit('workers');
  await tab.form.part('apiToken').fill('W'.repeat(64));
  expect(await tab.save()).toBeNull();
  expect(await tab.errors()).toEqual([expect.stringContaining('Hetzner rejected the API token')]);
});

test('a stored token that was revoked does not block another edit', async ({ openRancher }) => {
  const tab = await openRancher(withTemplate({ apiToken: 'W'.repeat(64) }));
  await tab.edit('workers');
  await expect(tab.form.part('failures')).toContainText('Hetzner rejected the API token');
  await tab.form.part('autoSpread').check();
  expect((await tab.save()).body.hetznerConfig).toEqual({ serverType: 'cx23', autoSpread: true });
});

test('a cloud credential can be picked, and its token never comes to the browser', async ({
  openRancher,
}) => {
  const tab = await openRancher({ credentials: [{ name: 'production', token: TOKEN }] });
  const traffic = [];
  tab.page.on('request', (request) => traffic.push(JSON.stringify([request.headers(), request.postData()])));
  tab.page.on('response', (response) => traffic.push(response.text().catch(() => '')));
  await tab.add();
  await expect
    .poll(() => tab.form.options('cloudCredentialId'))
    .toEqual(['None: use an API token', 'production']);
  await tab.form.pick('cloudCredentialId', 'production');
  await tab.form.part('price').waitFor();
  await tab.setName('workers');
  const { stored } = await tab.save();
  expect(stored.cloudCredentialId).toBe('cattle-global-data:cc-1');
  expect(stored.hetznerConfig.apiToken).toBeUndefined();
  expect((await Promise.all(traffic)).join().includes(TOKEN)).toBe(false);
});

test('no credential is offered where it could not hold the token', async ({ openRancher }) => {
  const tab = await openRancher();
  await tab.form.start();
  await expect(tab.modal.locator('.hetzner-account')).not.toContainText('Credential');
});

test('a typed token can be stored as a cloud credential', async ({ openRancher }) => {
  const tab = await openRancher({ privateToken: true });
  await tab.form.start();
  const name = tab.modal.getByLabel('Store the Token as a Cloud Credential');
  await name.press('Enter');
  await expect(tab.form.part('failures')).toContainText('needs a name');
  await name.fill('staging');
  await name.press('Enter');
  await expect(tab.form.picker('cloudCredentialId')).toHaveValue('staging');
  await expect(tab.form.part('apiToken')).toHaveCount(0);

  const { body, stored } = await tab.save();
  expect(JSON.stringify(body)).not.toContain(TOKEN);
  expect(stored.hetznerConfig.serverType).toBe('cx23');
  expect(tab.rancher.credentials.secretOf(stored.cloudCredentialId, 'apiToken')).toBe(TOKEN);
});

test('a credential needs the allow-list; going back to a token drops it', async ({ openRancher }) => {
  const name = 'cloud-credential-private-only';
  const tab = await openRancher({ ...holding(name), allowListed: false });
  await tab.edit(name);
  await expect(tab.form.part('failures')).toContainText(
    "Add api.hetzner.cloud to the node driver's Whitelist Domains",
  );
  await tab.form.pick('cloudCredentialId', 'None');
  expect(await tab.save()).toBeNull();
  await tab.form.submitToken();
  await tab.form.problem('network-gone').waitFor();
  await tab.form.remove('networks', 'not found');
  await tab.form.pick('networks', 'storage-net');
  const { stored } = await tab.save();
  expect(stored.cloudCredentialId).toBeFalsy();
  expect(stored.hetznerConfig.apiToken).toBe(TOKEN);
});
