import { once } from 'node:events';
import { module, test } from 'qunit';
import { subscribe, useServers } from './servers';

const ID = 'cattle-global-nt:nt-1';
const EMBER_WATCHDOG = 11_000;

module("sandbox: the fake Rancher's /v3/subscribe", (hooks) => {
  const servers = useServers(hooks);
  const labels = { 'cattle.io/creator': 'norman', old: 'a' };
  const hetznerConfig = { apiToken: 'secret', serverType: 'cx23', image: 'debian-12' };
  const start = (options) =>
    servers.rancher({ templates: [{ name: 'workers', labels, hetznerConfig }], ...options });

  test("pings before the Ember UI's patience ends", async (assert) => {
    assert.timeout(EMBER_WATCHDOG);
    const { socket } = await subscribe(await start(), '/v3/subscribe?sockId=1');
    assert.deepEqual(JSON.parse(await once(socket, 'message').then(([text]) => text)), {
      name: 'ping',
      data: {},
    });
  });

  test("tells of someone else's edit, as a GET would show it", async (assert) => {
    const rancher = await start({ privateToken: true });
    const page = await subscribe(rancher, '/v3/subscribe');
    rancher.templates.edit('workers', { hetznerConfig: { serverType: 'cx33' }, labels: { new: 'b' } });

    const [stored] = rancher.templates.stored;
    assert.deepEqual(stored.hetznerConfig, { ...hetznerConfig, serverType: 'cx33' });
    assert.deepEqual(stored.labels, { 'cattle.io/creator': 'norman', new: 'b' });
    assert.deepEqual(rancher.templates.writes, []);
    const { body: data } = await rancher.api('GET', `nodetemplates/${ID}`);
    assert.deepEqual(await page.heard(), [{ name: 'resource.change', data }]);
  });

  test('tells of writes and removals, unless the socket is lost', async (assert) => {
    const rancher = await start({ pushChanges: false });
    const page = await subscribe(rancher, '/v3/subscribe');
    rancher.templates.edit(ID, { labels: {} });
    rancher.pushChanges = true;
    await rancher.api('POST', 'nodetemplates', { name: 'new', hetznerConfig });
    rancher.templates.remove(ID);

    assert.deepEqual(
      (await page.heard()).map(({ name, data }) => `${name} ${data.name}`),
      ['resource.change new', 'resource.remove workers'],
    );
  });
});
