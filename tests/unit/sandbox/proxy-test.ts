import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import QUnit from 'qunit';
import { OTHER_TOKEN, TOKEN } from '../../../sandbox/hetzner';
import { isAllowed } from '../../../sandbox/rancher/proxy';
import { useServers } from './servers';

const { module, test } = QUnit;

const LOCATIONS = '/meta/proxy/api.hetzner.cloud/v1/locations';
const OWN_TOKEN = { 'X-API-Auth-Header': `Bearer ${TOKEN}` };
const credential = (id) => ({ 'X-API-CattleAuth-Header': `Bearer credID=${id} passwordField=apiToken` });

module("sandbox: the fake Rancher's proxy", (hooks) => {
  const start = useServers(hooks).rancher;
  let bundleFolder;

  hooks.before(() => {
    bundleFolder = mkdtempSync(join(tmpdir(), 'bundle-'));
    writeFileSync(join(bundleFolder, 'component.js'), 'start();');
  });
  hooks.after(() => rmSync(bundleFolder, { recursive: true }));

  test.each(
    'the allow-list',
    [
      ['api.example.com', 'api.example.com', true],
      ['api.example.com', 'example.com', false],
      ['a.b.example.com', '*.example.com', true],
      ['example.com', '*.example.com', false],
      ['api.eu.example.com', 'api.%.example.com', true],
      ['api.eu.west.example.com', 'api.%.example.com', false],
    ],
    (assert, [host, pattern, allowed]) => assert.strictEqual(isAllowed(host, [pattern]), allowed),
  );

  test('passes the query, the reply and its headers, with or without a scheme', async (assert) => {
    const rancher = await start();
    for (const prefix of ['', 'https:/', 'https://']) {
      const response = await rancher.get(
        `/meta/proxy/${prefix}api.hetzner.cloud/v1/locations?name=ash`,
        OWN_TOKEN,
      );
      assert.deepEqual(
        (await response.json()).locations.map(({ name }) => name),
        ['ash'],
      );
      assert.strictEqual(response.headers.get('ratelimit-limit'), '3600');
      assert.strictEqual(response.headers.get('x-content-type-options'), 'nosniff');
    }
  });

  test("takes the token from either header, the user's own first", async (assert) => {
    const rancher = await start({ credentials: [{ id: 'cc-a', name: 'a', token: OTHER_TOKEN }] });
    await rancher.get(LOCATIONS, credential('cc-a'));
    await rancher.get(LOCATIONS, { ...credential('cc-a'), ...OWN_TOKEN });
    assert.deepEqual(
      rancher.hetzner.requests.map(({ token }) => token),
      [OTHER_TOKEN, TOKEN],
    );
  });

  test("forwards cookies with a credential, and strips them with the user's own token", async (assert) => {
    const rancher = await start({ credentials: [{ id: 'cc-a', name: 'a', token: TOKEN }] });
    for (const access of [credential('cc-a'), OWN_TOKEN])
      await rancher.get(LOCATIONS, { ...access, cookie: 'a=b' });
    assert.deepEqual(
      rancher.hetzner.requests.map(({ headers }) => headers.cookie),
      ['a=b', undefined],
    );
  });

  test('an unknown credential reaches Hetzner without a token, and a plain Authorization header is for Rancher', async (assert) => {
    const rancher = await start();
    assert.strictEqual((await rancher.get(LOCATIONS, credential('cc-gone'))).status, 401);
    assert.strictEqual((await rancher.get(LOCATIONS, { authorization: `Bearer ${TOKEN}` })).status, 401);
    assert.deepEqual(
      rancher.hetzner.requests.map(({ token }) => token),
      [undefined],
    );
  });

  test('a host that is not allowed gets an empty 502 and no request', async (assert) => {
    const rancher = await start({ allowListed: false });
    const response = await rancher.get(LOCATIONS, OWN_TOKEN);
    assert.deepEqual([response.status, await response.text()], [502, '']);
    assert.deepEqual(rancher.hetzner.requests, []);
  });

  test('a dropped connection gets the same empty 502', async (assert) => {
    const rancher = await start();
    rancher.hetzner.fail({ kind: 'disconnect' });
    const response = await rancher.get(LOCATIONS, OWN_TOKEN);
    assert.deepEqual([response.status, await response.text()], [502, '']);
  });

  test('serves the bundle at its own URL only', async (assert) => {
    const rancher = await start({ bundleFolder, uiUrl: 'https://cdn.example.test/0.1.0/component.js' });
    const get = (path) => rancher.get(`/meta/proxy/https://cdn.example.test/${path}`);
    const script = await get('0.1.0/component.js');

    assert.strictEqual(await script.text(), 'start();');
    assert.strictEqual(script.headers.get('content-type'), 'text/javascript; charset=utf-8');
    assert.strictEqual(script.headers.get('x-content-type-options'), 'nosniff');
    assert.strictEqual((await get('0.1.0/component.css')).status, 404);
    assert.false((await get('0.2.0/component.js')).ok);
  });
});
