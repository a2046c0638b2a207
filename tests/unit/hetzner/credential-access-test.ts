import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { module, test } from 'qunit';
import { clientOf } from '../../../core/hetzner/account';
import { CredentialAccess } from '../../../core/hetzner/credential-access';
import { TOKEN } from '../../../sandbox/hetzner';
import { cookieLeaksOf } from '../../support/cookies';
import { useServers } from '../sandbox/servers';

module("a credential's way to Hetzner", (hooks) => {
  const start = useServers(hooks).rancher;

  /** A signed-in page, which sends its cookies unless it is told not to. */
  async function openPage() {
    const rancher = await start({ credentials: [{ id: 'cc-a', name: 'a', token: TOKEN }] });
    const [page] = await once(get(rancher.origin, { headers: { 'Sec-Fetch-Mode': 'navigate' } }), 'response');
    const cookie = page
      .resume()
      .headers['set-cookie'].map((each) => each.split(';')[0])
      .join('; ');
    const events = new EventEmitter();
    const access = new CredentialAccess({
      cookies: () => cookie,
      async fetch(url, init) {
        const headers = { ...init.headers, ...(init.credentials !== 'omit' && { cookie }) };
        const reply = await fetch(rancher.origin + url, { ...init, headers });
        if (init.method === 'DELETE') events.emit('deleted', reply.status);
        return reply;
      },
    });
    const read = (credentialId = 'cc-a') =>
      clientOf({ credentialId }, { fetch: access.fetch, backoffMs: [] })
        .get('locations', new AbortController().signal)
        .then(
          () => 'read',
          ({ kind }) => kind,
        );
    return { rancher, access, read, deleted: once(events, 'deleted') };
  }

  test('requests share one short token, which Hetzner never sees', async (assert) => {
    const { rancher, read, deleted } = await openPage();
    assert.deepEqual(await Promise.all([read(), read(), read()]), ['read', 'read', 'read']);
    assert.deepEqual([await deleted, rancher.login.tokens.length], [[204], 1]);
    assert.deepEqual([...new Set(rancher.hetzner.requests.map(({ token }) => token))], [TOKEN]);
    assert.deepEqual([await read(), cookieLeaksOf(rancher.hetzner)], ['read', []]);
  });

  test('a token that was asked for ahead serves the first requests, and is deleted too', async (assert) => {
    const { rancher, access, read, deleted } = await openPage();
    access.prepare();
    assert.deepEqual([await read(), await deleted, rancher.login.tokens.length], ['read', [204], 1]);
  });

  test('a token that Rancher has sent on for lack of the credential is deleted, and not used again', async (assert) => {
    const { rancher, read, deleted } = await openPage();
    assert.strictEqual(await read('cc-gone'), 'credential-rejected');
    assert.strictEqual(await read(), 'read');
    await deleted;
    const [leaked] = rancher.login.tokens;
    assert.deepEqual([rancher.hetzner.requests[0].token, leaked.isDeleted], [leaked.token, true]);
    assert.strictEqual(rancher.login.tokens.length, 2);
  });

  test.each(
    'nothing reaches Hetzner unasked after',
    {
      "a gateway's refusal": ({ login }) => (login.gateway = 'status'),
      "a gateway's redirect": ({ login }) => (login.gateway = 'redirect'),
      "a gateway's login page": ({ login }) => (login.gateway = 'page'),
      'a refused token': ({ faults }) => faults.push({ path: /tokens/, status: 403 }),
      'a lost token': ({ faults }) => faults.push({ path: /tokens/, status: 'disconnect' }),
    },
    async (assert, obstruct) => {
      const { rancher, access, read } = await openPage();
      obstruct(rancher);
      assert.deepEqual(
        [await read(), await read(), rancher.hetzner.requests],
        ['cookie-needed', 'cookie-needed', []],
      );
      await access.useToken('cc-a', TOKEN);
      assert.deepEqual([await read(), await read('cc-b')], ['read', 'cookie-needed']);
      assert.deepEqual(cookieLeaksOf(rancher.hetzner), []);
      access.allowCookie();
      await read('cc-b');
      assert.strictEqual(cookieLeaksOf(rancher.hetzner).length, 1);
    },
  );

  test.each(
    'no choice is offered for',
    {
      "Hetzner's own error page": [{ kind: 'not-json', status: 403 }, 'not-json'],
      'an outage': [{ status: 503 }, 'outage'],
    },
    async (assert, [fault, kind]) => {
      const { rancher, read } = await openPage();
      rancher.hetzner.fail(fault);
      assert.strictEqual(await read(), kind);
    },
  );
});
