import { dump, load } from 'js-yaml';
import { module, test } from 'qunit';
import { subscribe, useServers } from './servers';

const CONFIGS = 'rke-machine-config.cattle.io.hetznerconfig';
const CONFIG = `/v1/${CONFIGS}s/fleet-default/nc-old-pool1`;
const CLUSTER = '/v1/provisioning.cattle.io.clusters/fleet-default/old';
const YAML = 'application/yaml';

const summary = (events) => events.map(({ name, data }) => [name, data?.serverType].join(' ').trim());

module('sandbox: the fake Steve', (hooks) => {
  const servers = useServers(hooks);
  const pools = [{ config: { serverType: 'cx23' } }, { config: { serverType: 'cx33' } }];
  const start = (options) => servers.dashboard({ clusters: [{ name: 'old', pools }], ...options });

  test('a PUT needs the current version', async (assert) => {
    const rancher = await start();
    const { body: read } = await rancher.api('GET', CONFIG);
    rancher.editConfig('old', 'pool1', { serverType: 'cx43' });

    const stale = await rancher.api('PUT', CONFIG, { ...read, serverType: 'cx53' });
    assert.propContains(stale, { status: 409, body: { type: 'error', status: 409, code: 'Conflict' } });
    assert.true(stale.body.message.includes('hetznerconfigs.rke-machine-config.cattle.io "nc-old-pool1"'));
    delete read.metadata.resourceVersion;
    assert.strictEqual((await rancher.api('PUT', CONFIG, read)).status, 500);
    assert.strictEqual(rancher.pools('old')[0].config.serverType, 'cx43');
  });

  test.each(
    'only a PUT that changes something moves the version',
    [CONFIG, CLUSTER],
    async (assert, path) => {
      const rancher = await start();
      const { body: read } = await rancher.api('GET', path);
      assert.deepEqual((await rancher.api('PUT', path, read)).body, read);

      const { body } = await rancher.api('PUT', path, {
        ...read,
        metadata: { ...read.metadata, labels: { a: 'b' } },
      });
      assert.true(Number(body.metadata.resourceVersion) > Number(read.metadata.resourceVersion));
      assert.strictEqual(body.metadata.uid, read.metadata.uid);
    },
  );

  test("someone else's edits are stored, and are not the page's writes", async (assert) => {
    const rancher = await start();
    rancher.editConfig('old', 'pool2', { firewalls: ['5001'] });
    rancher.editCluster('old', ({ spec }) => (spec.rkeConfig.machinePools[1].quantity = 7));

    assert.propContains(rancher.pools('old')[1], {
      pool: { quantity: 7 },
      config: { serverType: 'cx33', firewalls: ['5001'] },
    });
    assert.deepEqual(rancher.writes, []);
    assert.throws(() => rancher.editConfig('old', 'pool3', {}), /Pool pool3 of old not found/);
  });

  test('YAML is served on request, and taken as a body', async (assert) => {
    const rancher = await start();
    const cluster = load(await (await fetch(rancher.origin + CLUSTER, { headers: { accept: YAML } })).text());
    assert.deepEqual(cluster, rancher.cluster('old'));

    cluster.spec.rkeConfig.machinePools[0].quantity = 5;
    assert.strictEqual((await rancher.api('PUT', CLUSTER, dump(cluster), YAML)).status, 200);
    assert.strictEqual(rancher.pools('old')[0].pool.quantity, 5);
    assert.deepEqual(rancher.writes[0].body, cluster);
  });

  test.each(
    'a body is refused',
    {
      'that is no YAML': ['a: [', 422],
      'that is no object': ['text', 422],
      'for another name': ['metadata: { name: new }', 400],
    },
    async (assert, [body, status]) => {
      const rancher = await start();
      assert.strictEqual((await rancher.api('PUT', CLUSTER, body, YAML)).status, status);
    },
  );

  test('a page hears of what it watches, until it stops', async (assert) => {
    const rancher = await start();
    const page = await subscribe(rancher, '/v1/subscribe');
    const watch = { resourceType: CONFIGS, namespace: 'fleet-default', id: 'nc-old-pool1' };
    page.send(watch);
    assert.deepEqual(await page.heard(), [{ name: 'resource.start', ...watch }]);

    rancher.editConfig('old', 'pool1', { serverType: 'cx23' });
    rancher.editConfig('old', 'pool2', { serverType: 'cx53' });
    rancher.editCluster('old', ({ spec }) => (spec.kubernetesVersion = 'v1.33.1+rke2r1'));
    rancher.editConfig('old', 'pool1', { serverType: 'cx43' });
    const { body: data } = await rancher.api('GET', CONFIG);
    const revision = data.metadata.resourceVersion;
    assert.deepEqual(await page.heard(), [{ name: 'resource.change', ...watch, revision, data }]);

    page.send({ ...watch, stop: true });
    assert.deepEqual(summary(await page.heard()), ['resource.stop']);
    rancher.editConfig('old', 'pool1', { serverType: 'cx53' });
    assert.deepEqual(await page.heard(), []);
  });

  test.each(
    'a change between the list and the watch is not lost',
    {
      'with its data': [undefined, 'resource.change cx43'],
      'as a mere notice': ['resource.changes', 'resource.changes'],
    },
    async (assert, [mode, expected]) => {
      const rancher = await start();
      const { revision } = (await rancher.api('GET', `/v1/${CONFIGS}s`)).body;
      rancher.editConfig('old', 'pool1', { serverType: 'cx43' });
      const page = await subscribe(rancher, '/v1/subscribe');
      page.send({ resourceType: CONFIGS, resourceVersion: revision, mode });
      assert.deepEqual(summary(await page.heard()), ['resource.start', expected]);
    },
  );

  test('a lost socket tells nothing', async (assert) => {
    const rancher = await start({ pushChanges: false });
    const page = await subscribe(rancher, '/v1/subscribe');
    page.send({ resourceType: CONFIGS });
    await page.heard();

    rancher.editConfig('old', 'pool1', { serverType: 'cx43' });
    rancher.pushChanges = true;
    await rancher.api('DELETE', CONFIG);
    assert.deepEqual(summary(await page.heard()), ['resource.remove cx43']);
  });
});
