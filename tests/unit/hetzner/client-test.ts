import { module, test } from 'qunit';
import { HetznerClient, MAX_PARALLEL_REQUESTS } from '../../../core/hetzner/client';
import { readAllPages } from '../../../core/hetzner/paging';
import { credentialRoute, directRoute, proxyRoute } from '../../../core/hetzner/routes';
import { CatalogueStore } from '../../../core/hetzner/store';
import { LARGE_PROJECT, makeProject, startHetzner, TOKEN } from '../../../sandbox/hetzner';

module('the Hetzner client', (hooks) => {
  let hetzner;
  hooks.beforeEach(async () => (hetzner = await startHetzner()));
  hooks.afterEach(() => hetzner.close());

  const storeWith = (options = {}) =>
    new CatalogueStore(
      new HetznerClient({ fetch, route: directRoute(TOKEN, hetzner.url), backoffMs: [1, 1], ...options }),
    );

  test('a usual project takes 12 requests, all GET, with the token in a header only', async (assert) => {
    const store = storeWith();
    await store.load();
    await store.load();
    assert.deepEqual(store.state.failures, {});
    assert.deepEqual(
      hetzner.requests.map(({ method }) => method),
      Array(12).fill('GET'),
    );
    assert.false(hetzner.requests.some(({ url }) => url.includes(TOKEN)));
  });

  test('every page is read, side by side under a cap', async (assert) => {
    hetzner.project = makeProject(LARGE_PROJECT);
    let [running, most] = [0, 0];
    const counting = (url, init) => {
      most = Math.max(most, ++running);
      return fetch(url, init).finally(() => running--);
    };
    const store = storeWith({ fetch: counting });
    await store.load(['otherImages']);
    assert.strictEqual(store.state.catalogue.otherImages.length, 1001);
    assert.strictEqual(most, MAX_PARALLEL_REQUESTS);
  });

  test.each(
    'a failure has its own kind, and a bounded number of tries',
    {
      'wrong token': [{ status: 401 }, 'unauthorized', 1],
      'rate limit': [{ status: 429 }, 'rate-limit', 3],
      outage: [{ status: 503 }, 'outage', 3],
      maintenance: [{ status: 403, code: 'maintenance' }, 'outage', 3],
      gone: [{ status: 410 }, 'unexpected', 1],
      'a web page': [{ kind: 'not-json' }, 'not-json', 1],
      'dropped connection': [{ kind: 'disconnect' }, 'unreachable', 3],
      'endless paging': [{ kind: 'endless' }, 'endless-paging', 2],
    },
    async (assert, [fault, kind, tries]) => {
      hetzner.fail(fault);
      const store = storeWith();
      await store.load(['networks']);
      assert.strictEqual(store.state.failures.networks.kind, kind);
      assert.strictEqual(store.state.catalogue.networks, undefined, 'not an empty list');
      assert.strictEqual(hetzner.requests.length, tries);
    },
  );

  test('a hang times out', async (assert) => {
    hetzner.fail({ kind: 'hang' });
    const store = storeWith({ timeoutMs: 30 });
    await store.load(['pricing']);
    assert.strictEqual(store.state.failures.pricing.kind, 'timeout');
  });

  test('a passing fault is retried unseen', async (assert) => {
    hetzner.fail({ status: 429, times: 2 });
    const store = storeWith();
    await store.load(['networks']);
    assert.strictEqual(store.state.catalogue.networks.length, 5);
  });

  test('a failure on a later page fails that list alone, and a retry asks only for it', async (assert) => {
    hetzner.project = makeProject({ networks: 60 });
    hetzner.fail({ path: 'networks', page: 2, status: 500 });
    const store = storeWith();
    await store.load();
    assert.deepEqual(Object.keys(store.state.failures), ['networks']);
    assert.strictEqual(store.state.catalogue.networks, undefined);

    hetzner.recover();
    hetzner.requests.length = 0;
    await store.load();
    assert.strictEqual(store.state.catalogue.networks.length, 60);
    assert.deepEqual(
      hetzner.requests.map(({ path }) => path),
      ['networks', 'networks'],
    );
  });

  test('a list that shrinks between pages is read again, a few times', async (assert) => {
    hetzner.project = makeProject({ networks: 70 });
    const { networks } = hetzner.project;
    const shrinking = (times) => (url, init) => {
      if (url.endsWith('page=2') && times-- > 0) networks.shift();
      return fetch(url, init);
    };
    const settled = storeWith({ fetch: shrinking(1) });
    await settled.load(['networks']);
    assert.deepEqual(
      settled.state.catalogue.networks.map(({ name }) => name),
      networks.map(({ name }) => name),
    );

    const restless = storeWith({ fetch: shrinking(3) });
    await restless.load(['networks']);
    assert.deepEqual([restless.state.catalogue, restless.state.failures.networks.kind], [{}, 'unexpected']);
  });

  test('a pause before a retry is lengthened by chance, up to twice', async (assert) => {
    const { setTimeout } = globalThis;
    const { random } = Math;
    const [pauses, chances] = [[] as number[], [0, 0, 0.5, 0.9]];
    const client = new HetznerClient({
      fetch: async () => ({ status: 429, text: async () => '' }),
      route: directRoute(TOKEN, hetzner.url),
    });
    const get = () => client.get('pricing', new AbortController().signal).catch(({ kind }) => kind);
    globalThis.setTimeout = ((task, ms) => void (pauses.push(ms), queueMicrotask(task))) as typeof setTimeout;
    Math.random = () => chances.shift()!;
    try {
      assert.deepEqual([await get(), await get()], ['rate-limit', 'rate-limit']);
    } finally {
      globalThis.setTimeout = setTimeout;
      Math.random = random;
    }
    assert.deepEqual(pauses, [300, 1000, 450, 1900]);
  });

  test('paging stops at its limit, at once if the last page is known', async (assert) => {
    for (const [last_page, requests] of [
      [null, 100],
      [5000, 1],
    ]) {
      let count = 0;
      const get = async () => ({
        rows: [{ id: ++count }],
        meta: { pagination: { next_page: count + 1, last_page } },
      });
      await assert.rejects(readAllPages(get, 'rows'), /too many pages/);
      assert.strictEqual(count, requests);
    }
  });

  test('replies after a cancel are dropped', async (assert) => {
    const store = storeWith();
    const loading = store.load();
    store.cancel();
    await loading;
    assert.deepEqual(store.state, { catalogue: {}, loading: [], failures: {} });
  });

  test('a token that cannot be a header is never sent', async (assert) => {
    const store = storeWith({ route: directRoute('abc\ndef…', hetzner.url) });
    await store.load(['pricing']);
    assert.strictEqual(store.state.failures.pricing.kind, 'token-characters');
    assert.deepEqual(hetzner.requests, []);
  });

  const behindProxy = (status, body) => (url, init) =>
    url.startsWith('/meta/proxy/') ? Promise.resolve(new Response(body, { status })) : fetch(url, init);

  test("only the proxy's own refusal sends a typed token to Hetzner directly", async (assert) => {
    const routes = { route: proxyRoute(TOKEN), fallback: directRoute(TOKEN, hetzner.url) };
    const outage = storeWith({ ...routes, fetch: behindProxy(502, '{"error":{"code":"bad_gateway"}}') });
    await outage.load(['pricing']);
    assert.strictEqual(outage.state.failures.pricing.kind, 'outage');
    assert.deepEqual(hetzner.requests, []);

    const refused = storeWith({ ...routes, fetch: behindProxy(502, '') });
    await refused.load(['pricing']);
    assert.strictEqual(refused.state.catalogue.pricing.currency, 'EUR');
  });

  test.each(
    'with a cloud credential',
    [
      [502, '', 'proxy-refused'],
      [401, '{"type":"error"}', 'rancher-login'],
      [401, '{"error":{"code":"unauthorized"}}', 'credential-rejected'],
    ],
    async (assert, [status, body, kind]) => {
      const store = storeWith({ route: credentialRoute('ns:cc-1'), fetch: behindProxy(status, body) });
      await store.load(['pricing']);
      assert.strictEqual(store.state.failures.pricing.kind, kind);
    },
  );
});
