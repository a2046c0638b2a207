import QUnit from 'qunit';
import { useServers } from './servers';

const { module, test } = QUnit;

const FIRST = 'nodetemplates/cattle-global-nt:nt-1';
const REFUSED = Symbol('422');
const OLD = { serverType: 'cx23', sshUser: 'old', autoSpread: true, networks: ['old'], gone: 'old' };

// What is sent, the field, its value, then what a POST and a PUT store.
const TABLE = [
  ['an absent string', 'sshUser', undefined, 'root', 'old'],
  ['an absent switch', 'autoSpread', undefined, false, true],
  ['an absent list', 'networks', undefined, undefined, ['old']],
  ['null for a string', 'sshUser', null, 'root', 'old'],
  ['null for a switch', 'autoSpread', null, false, true],
  ['false', 'autoSpread', false, false, false],
  ['an empty string', 'sshUser', '', 'root', ''],
  ['an empty list', 'networks', [], [], []],
  ['null for a list', 'networks', null, null, null],
  ['a blank item', 'networks', [''], [''], ['']],
  ['a null item', 'networks', [null], REFUSED, REFUSED],
  ['a string for a list', 'networks', '7', null, null],
  ['a number for a string', 'sshUser', 7, '7', '7'],
  ['a padded string', 'sshUser', ' a\n', 'a', 'a'],
  ['padded items', 'networks', [' a ', 7], ['a', '7'], ['a', '7']],
  ['a key outside the schema', 'gone', 'new', undefined, 'old'],
];

const OLD_SERVERS = [
  ['2.3.11', null, REFUSED],
  ['2.3.11', [''], REFUSED],
  ['2.3.11', [], null],
  ['2.4.0', [''], ['']],
  ['2.4.18', [], null],
  ['2.4.19', [], []],
];

module('sandbox: what the fake Rancher stores', (hooks) => {
  const start = useServers(hooks).rancher;
  const holding = (template, options = {}) =>
    start({ templates: [{ name: 'old', hetznerConfig: OLD, ...template }], ...options });

  async function storedBy(rancher, method, key, value) {
    const hetznerConfig = { serverType: 'cx23', [key]: value };
    const { status } = await rancher.api(method, method === 'PUT' ? FIRST : 'nodetemplates', {
      hetznerConfig,
    });
    return status === 422 ? REFUSED : rancher.templates.writes.at(-1).stored.hetznerConfig[key];
  }

  for (const [sent, key, value, created, updated] of TABLE) {
    test(sent, async (assert) => {
      const rancher = await holding({});
      assert.deepEqual(await storedBy(rancher, 'POST', key, value), created, 'POST');
      assert.deepEqual(await storedBy(rancher, 'PUT', key, value), updated, 'PUT');
    });
  }

  for (const [rancherVersion, value, stored] of OLD_SERVERS) {
    test(`Rancher ${rancherVersion} and the list ${JSON.stringify(value)}`, async (assert) => {
      const rancher = await start({ rancherVersion });
      assert.deepEqual(await storedBy(rancher, 'POST', 'networks', value), stored);
    });
  }

  test('a PUT without a driver config is refused and changes nothing', async (assert) => {
    const rancher = await holding({});
    for (const hetznerConfig of [undefined, {}, { gone: 'new' }]) {
      assert.strictEqual((await rancher.api('PUT', FIRST, { name: 'new', hetznerConfig })).status, 422);
    }
    assert.strictEqual(rancher.templates.stored[0].name, 'old');
  });

  test('a GET hides unknown keys and adds defaults, which become flags if sent back', async (assert) => {
    const rancher = await holding({});
    const { body } = await rancher.api('GET', FIRST);
    assert.false('gone' in body.hetznerConfig);
    assert.false('firewalls' in body.hetznerConfig);

    await rancher.api('PUT', FIRST, { hetznerConfig: { serverType: 'cx33' } });
    await rancher.api('PUT', FIRST, body);
    const hasPort = rancher.templates.writes.map(({ flags }) => flags.includes('--hetzner-ssh-port=22'));
    assert.deepEqual(hasPort, [false, true]);
  });

  test('the schema follows the driver release, or a custom field list', async (assert) => {
    const fieldsOf = async (options) =>
      Object.keys((await (await start(options)).api('GET', 'schemas/hetznerConfig')).body.resourceFields);

    assert.false((await fieldsOf({ driver: '2.1.0' })).includes('serverLabel'));
    assert.true((await fieldsOf({ driver: '3.2.0' })).includes('serverLabel'));
    assert.deepEqual(await fieldsOf({ schema: { flavor: { type: 'string', default: '' } } }), ['flavor']);
  });

  test('a new template gets the creator label', async (assert) => {
    const { body } = await (
      await start()
    ).api('POST', 'nodetemplates', { labels: { a: 'b' }, hetznerConfig: OLD });
    assert.deepEqual(body.labels, { a: 'b', 'cattle.io/creator': 'norman' });
  });

  test("a PUT replaces the user's labels but not Rancher's", async (assert) => {
    const rancher = await holding({
      labels: { old: '1', 'cattle.io/creator': 'norman', 'x.cattle.io/kept': '1' },
    });
    const labels = {
      new: '2',
      'cattle.io/creator': 'me',
      'cattle.io/added': '2',
      'field.cattle.io/note': '2',
    };

    assert.deepEqual((await rancher.api('PUT', FIRST, { labels, hetznerConfig: OLD })).body.labels, {
      new: '2',
      'cattle.io/creator': 'norman',
      'x.cattle.io/kept': '1',
      'field.cattle.io/note': '2',
    });
  });

  test('the token is readable unless the driver marks it private', async (assert) => {
    const template = { hetznerConfig: { ...OLD, apiToken: 'secret' } };
    const read = async (options) => (await (await holding(template, options)).api('GET', FIRST)).body;

    assert.strictEqual((await read({})).hetznerConfig.apiToken, 'secret');
    assert.false('apiToken' in (await read({ privateToken: true })).hetznerConfig);
  });

  test('a write-only token survives its absence and is erased by an empty string', async (assert) => {
    const rancher = await holding({ hetznerConfig: { apiToken: 'secret' } }, { privateToken: true });
    assert.strictEqual(await storedBy(rancher, 'PUT', 'apiToken', undefined), 'secret');
    assert.strictEqual(await storedBy(rancher, 'PUT', 'apiToken', ''), '');
  });

  test('a cloud credential keeps its secret, and strips the token from a template', async (assert) => {
    const rancher = await start({ privateToken: true });
    const hetznercredentialConfig = { apiToken: 'secret' };
    const { body } = await rancher.api('POST', 'cloudcredentials', { name: 'prod', hetznercredentialConfig });
    const listed = (await rancher.api('GET', 'cloudcredentials')).body.data;

    assert.deepEqual(listed.find(({ id }) => id === body.id).hetznercredentialConfig, {});
    assert.deepEqual(body.hetznercredentialConfig, {});
    assert.strictEqual(rancher.credentials.secretOf(body.id, 'apiToken'), 'secret');

    await rancher.api('POST', 'nodetemplates', {
      cloudCredentialId: body.id,
      hetznerConfig: { apiToken: 'typed' },
    });
    assert.false('apiToken' in rancher.templates.stored[0].hetznerConfig);
  });

  test('without the annotation a Hetzner credential cannot hold a token', async (assert) => {
    const rancher = await start();
    const credential = { name: 'prod', hetznercredentialConfig: { apiToken: 'secret' } };
    assert.deepEqual((await rancher.api('GET', 'schemas/hetznercredentialconfig')).body.resourceFields, {});
    const { body } = await rancher.api('POST', 'cloudcredentials', credential);
    assert.strictEqual(rancher.credentials.secretOf(body.id, 'apiToken'), undefined);
  });

  test('a planned refusal hits one write', async (assert) => {
    const rancher = await holding({});
    rancher.templates.refuseNextWrite('etcd is down');
    assert.strictEqual(
      (await rancher.api('PUT', FIRST, { hetznerConfig: OLD })).body.message,
      'etcd is down',
    );
    assert.strictEqual((await rancher.api('PUT', FIRST, { hetznerConfig: OLD })).status, 200);
  });

  test("a template's command line is served as text, without the token", async (assert) => {
    const rancher = await holding({ hetznerConfig: { apiToken: 'secret', serverType: 'cx23' } });
    const response = await rancher.get('/sandbox/command/cattle-global-nt:nt-1');
    const command = await response.text();

    assert.strictEqual(response.headers.get('content-type'), 'text/plain; charset=utf-8');
    assert.true(/--hetzner-server-type[ =]cx23/.test(command), command);
    assert.false(command.includes('secret'));
    assert.strictEqual((await rancher.get('/sandbox/command/none')).status, 404);
  });
});
