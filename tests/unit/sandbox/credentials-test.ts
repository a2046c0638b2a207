import { module, test } from 'qunit';
import { TOKEN } from '../../../sandbox/hetzner';
import { useServers } from './servers';

const ALL = '/v3/cloudcredentials';
const FIRST = `${ALL}/cattle-global-data:cc-1`;

module("sandbox: the Dashboard's cloud credentials", (hooks) => {
  const start = useServers(hooks).dashboard;

  test.each(
    'one is refused',
    {
      'without a config': { annotations: { a: 'b' } },
      'with a null config': { hetznercredentialConfig: null },
      'with text for a config': { hetznercredentialConfig: TOKEN },
      'for a driver that is not installed': { linodecredentialConfig: { token: TOKEN } },
    },
    async (assert, body) => {
      const rancher = await start();
      assert.strictEqual((await rancher.api('POST', ALL, { name: 'new', ...body })).status, 422);
      assert.strictEqual((await rancher.api('PUT', FIRST, { name: 'new', ...body })).status, 422);
      assert.deepEqual(
        rancher.credentials.all.map(({ name }) => name),
        ['production'],
      );
    },
  );

  test('a token is trimmed and never shown, and is dropped where the driver has no field for it', async (assert) => {
    const sent = {
      name: 'new',
      description: 'ours',
      hetznercredentialConfig: { apiToken: ' abc\n', odd: 'x' },
    };
    for (const [installation, stored] of [
      [{}, 'abc'],
      [{ annotations: {} }, ''],
    ]) {
      const rancher = await start({ credentials: {}, installation });
      const { body } = await rancher.api('POST', ALL, sent);
      assert.deepEqual([body.description, body.hetznercredentialConfig], ['ours', {}]);
      assert.strictEqual(rancher.credentials.find(body.id).apiToken, stored);
    }
  });

  test.each(
    'a PUT',
    {
      'keeps a token that is left out': [undefined, TOKEN],
      'keeps it for null': [null, TOKEN],
      'erases it for an empty one': ['', ''],
      'replaces it': ['new', 'new'],
    },
    async (assert, [apiToken, stored]) => {
      const rancher = await start();
      await rancher.api('PUT', FIRST, { name: 'renamed', hetznercredentialConfig: { apiToken } });
      const { data } = (await rancher.api('GET', '/v1/secrets/cattle-global-data/cc-1')).body;

      assert.propContains(rancher.credentials.all[0], { name: 'renamed', apiToken: stored });
      assert.deepEqual(data, { 'hetznercredentialConfig-apiToken': btoa(stored) });
    },
  );

  test('only one that no cluster uses can be deleted', async (assert) => {
    const rancher = await start({
      credentials: { used: TOKEN, spare: TOKEN },
      clusters: [{ name: 'old', pools: [] }],
    });
    assert.strictEqual((await rancher.api('DELETE', FIRST)).status, 422);
    assert.strictEqual((await rancher.api('DELETE', `${ALL}/cattle-global-data:cc-2`)).status, 204);
    assert.deepEqual(
      rancher.credentials.all.map(({ name }) => name),
      ['used'],
    );
  });
});
