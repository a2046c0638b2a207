import { module, test } from 'qunit';
import { Gate } from '../../../sandbox/gate';
import { TOKEN } from '../../../sandbox/hetzner';
import { useServers } from './servers';

const CREDENTIAL = { name: 'new', hetznercredentialConfig: { apiToken: TOKEN } };

for (const kind of ['rancher', 'dashboard']) {
  module(`sandbox: planned faults of the fake ${kind}`, (hooks) => {
    const servers = useServers(hooks);

    async function start(fault) {
      const rancher = await servers[kind]();
      const url = `${rancher.origin}/v3/cloudcredentials`;
      const headers = { 'content-type': 'application/json' };
      rancher.faults.push({ method: 'POST', path: /cloudcredentials$/, times: 1, ...fault });
      return {
        rancher,
        post: () => fetch(`${url}?a=b`, { method: 'POST', headers, body: JSON.stringify(CREDENTIAL) }),
        count: async () => (await (await fetch(url)).json()).data.filter(({ name }) => name === 'new').length,
      };
    }

    test.each('a status hits one write', { refused: false, stored: true }, async (assert, stored) => {
      const { post, count } = await start({ status: 503, message: 'etcd is away', stored });
      assert.strictEqual(await count(), 0);

      const response = await post();
      assert.strictEqual(response.status, 503);
      assert.propContains(await response.json(), { type: 'error', message: 'etcd is away' });
      assert.strictEqual(await count(), Number(stored));
      assert.strictEqual((await post()).status, 201);
    });

    test.each('a connection drops', { before: false, after: true }, async (assert, stored) => {
      const { post, count } = await start({ status: 'disconnect', stored });
      await assert.rejects(post());
      assert.strictEqual(await count(), Number(stored));
    });

    test.each('a gate holds up', { 'the write': false, 'its reply': true }, async (assert, stored) => {
      const gate = new Gate();
      const { post, count } = await start({ gate, stored });
      const reply = post().finally(() => assert.step('reply'));
      await gate.reached;
      assert.strictEqual(await count(), Number(stored));
      assert.step('open');
      gate.open();
      assert.strictEqual((await (await reply).json()).name, 'new');
      assert.verifySteps(['open', 'reply']);
    });

    test('one proxied request gets the empty 502', async (assert) => {
      const { rancher } = await start({ method: undefined, path: /^\/meta\/proxy\/.*networks/, status: 502 });
      const headers = { 'X-API-Auth-Header': `Bearer ${TOKEN}` };
      const get = (list) => fetch(`${rancher.origin}/meta/proxy/api.hetzner.cloud/v1/${list}`, { headers });

      assert.strictEqual((await get('firewalls')).status, 200);
      const dropped = await get('networks');
      assert.deepEqual([dropped.status, await dropped.text()], [502, '']);
      assert.strictEqual((await get('networks')).status, 200);
    });
  });
}
