import { module, test } from 'qunit';
import { findOrCreate } from '../../../core/hetzner/creation';
import { directRoute } from '../../../core/hetzner/routes';
import { firewallFor, networkFor } from '../../../core/recipe/preparation';
import { makeEmptyProject, TOKEN } from '../../../sandbox/hetzner';
import { useServers } from '../sandbox/servers';

const WANTED = {
  network: networkFor('shop', 'eu-central', {}, []),
  firewall: firewallFor('shop', { web: true, administrators: [] }),
};
const LOST_REPLY = { method: 'POST', kind: 'disconnect', stored: true };

for (const [kind, wanted] of Object.entries(WANTED)) {
  module(`creating a ${kind}`, (hooks) => {
    const start = useServers(hooks).hetzner;
    let hetzner;
    hooks.beforeEach(async () => void (hetzner = await start({ project: makeEmptyProject() })));

    const create = (what = wanted, send = fetch) =>
      findOrCreate(kind, what, directRoute(TOKEN, hetzner.url), { fetch: send, backoffMs: [] });
    const ids = () => hetzner.project[`${kind}s`].map(({ id }) => String(id));
    const posts = () => hetzner.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);

    test('posts once, however often it is asked', async (assert) => {
      const [first, second] = [await create(), await create()];
      assert.deepEqual([ids(), second, posts()], [[first], first, [wanted]]);
    });

    test('two calls at once get the same one', async (assert) => {
      const [first, second] = await Promise.all([create(), create()]);
      assert.deepEqual([ids(), second], [[first], first]);
    });

    test('finds it after a lost reply', async (assert) => {
      hetzner.fail(LOST_REPLY);
      const id = await create();
      assert.deepEqual([ids(), posts().length], [[id], 1]);
    });

    test('finds it on a retry, if the second look failed too', async (assert) => {
      hetzner.fail(LOST_REPLY);
      const goingDown = (url, init) => {
        if (init.method === 'POST') hetzner.fail({ method: 'GET', status: 503 });
        return fetch(url, init);
      };
      await assert.rejects(create(wanted, goingDown), /cannot be reached/);
      hetzner.recover();
      const id = await create();
      assert.deepEqual([ids(), posts().length], [[id], 1]);
    });

    test('posts nothing while it cannot look', async (assert) => {
      hetzner.fail({ method: 'GET', status: 503 });
      await assert.rejects(create(), /unavailable/);
      assert.deepEqual(posts(), []);
    });

    test.each(
      "does not take someone else's of that name",
      { unlabelled: {}, "another cluster's": { ...wanted.labels, cluster: 'blog' } },
      async (assert, labels) => {
        await create({ ...wanted, labels });
        await assert.rejects(create(), new RegExp(`has a ${kind} named shop that was not created for this`));
        assert.strictEqual(posts().length, 1);
      },
    );

    test.each(
      'says why Hetzner refused',
      {
        'a read-only token': [403, 'forbidden', /may only read/],
        'a read-only token, in the older form': [401, 'token_readonly', /may only read/],
        'a limit': [403, 'resource_limit_exceeded', new RegExp(`its limit of ${kind}s`)],
        'its description': [422, 'invalid_input', /Create it in the Hetzner Console/],
        maintenance: [403, 'maintenance', /unavailable/],
        'a revoked token': [401, 'unauthorized', /rejected the API token/],
      },
      async (assert, [status, code, message]) => {
        hetzner.fail({ method: 'POST', status, code });
        await assert.rejects(create(), message);
        assert.deepEqual([ids(), posts().length], [[], 1]);
      },
    );
  });
}
