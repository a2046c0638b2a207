import QUnit from 'qunit';
import { firewall, LARGE_PROJECT, makeProject, OTHER_TOKEN } from '../../../sandbox/hetzner';
import { useServers } from './servers';

const { module, test } = QUnit;

module('sandbox: the fake Hetzner', (hooks) => {
  const start = useServers(hooks).hetzner;
  const startLarge = () => start({ project: makeProject(LARGE_PROJECT) });

  test('pages hold 25 rows by default and 50 at most, and end', async (assert) => {
    const hetzner = await startLarge();
    const shapeOf = async (query) => {
      const { networks, meta } = await hetzner.json(`networks?${query}`);
      return [networks[0]?.id, networks.length, meta.pagination.next_page, meta.pagination.last_page];
    };

    assert.deepEqual(await shapeOf(''), [4001, 25, 2, 20]);
    assert.deepEqual(await shapeOf('page=0&per_page=1000'), [4001, 50, 2, 10]);
    assert.deepEqual(await shapeOf('page=10&per_page=50'), [4451, 50, null, 10]);
    assert.deepEqual(await shapeOf('page=11&per_page=50'), [undefined, 0, null, 10]);
  });

  test('a change to the project shows in the next reply', async (assert) => {
    const hetzner = await start();
    assert.strictEqual((await hetzner.get('firewalls/5005')).status, 404);
    hetzner.project.firewalls.push(firewall(5005, 'fresh', []));
    assert.strictEqual((await hetzner.json('firewalls')).firewalls.at(-1).name, 'fresh');
  });

  test('filters combine and repeat, and deprecated images need asking for', async (assert) => {
    const hetzner = await start();
    const idsOf = async (query) => (await hetzner.json(`images?${query}`)).images.map(({ id }) => id);

    assert.deepEqual(await idsOf('name=ubuntu-24.04'), [1002, 2002]);
    assert.deepEqual(await idsOf('type=app&type=snapshot&architecture=x86'), [3001, 900001, 900002]);
    assert.deepEqual(await idsOf('status=creating'), []);
    assert.deepEqual(await idsOf('name=debian-11'), []);
    assert.deepEqual(await idsOf('name=debian-11&include_deprecated=true'), [1003, 2003]);
  });

  test('one resource can be read by id', async (assert) => {
    const hetzner = await start();
    assert.strictEqual((await hetzner.json('ssh_keys/6001')).ssh_key.name, 'ops');
    assert.strictEqual((await hetzner.json('ssh_keys/1')).error.code, 'not_found');
  });

  test('each token sees its own project, and a wrong one nothing', async (assert) => {
    const hetzner = await start();
    const { networks } = await hetzner.json('networks', { token: OTHER_TOKEN });
    assert.deepEqual(
      networks.map(({ name }) => name),
      ['other-net'],
    );
    assert.strictEqual((await hetzner.json('locations', { token: 'wrong' })).error.code, 'unauthorized');
  });

  test('a preflight passes without a token and is not logged', async (assert) => {
    const hetzner = await start();
    const { status, headers } = await hetzner.get('locations', { method: 'OPTIONS', headers: {} });
    assert.deepEqual([status, headers.get('access-control-allow-origin')], [204, '*']);
    assert.true(headers.get('access-control-allow-headers').includes('Authorization'));
    assert.deepEqual(hetzner.requests, []);
  });

  test('a fault hits only its path, page and query, as often as asked', async (assert) => {
    const hetzner = await startLarge();
    hetzner.fail({ path: 'images', page: 2, query: { type: 'snapshot' }, status: 429, times: 2 });
    const hit = 'images?type=snapshot&page=2';
    const statuses = [];
    for (const path of [
      'networks?type=snapshot&page=2',
      'images?type=snapshot',
      'images?page=2',
      hit,
      hit,
      hit,
    ]) {
      statuses.push((await hetzner.get(path)).status);
    }
    assert.deepEqual(statuses, [200, 200, 200, 429, 429, 200]);
  });

  test('a reply can be HTML, endless or missing, until the fake recovers', async (assert) => {
    const hetzner = await start({
      faults: [
        { path: 'pricing', kind: 'not-json' },
        { path: 'networks', kind: 'endless' },
        { path: 'volumes', kind: 'hang' },
      ],
    });

    await assert.rejects(hetzner.json('pricing'), SyntaxError);
    assert.strictEqual((await hetzner.json('networks?page=99')).meta.pagination.next_page, 100);
    await assert.rejects(hetzner.get('volumes', { signal: AbortSignal.timeout(200) }), /timeout/);
    hetzner.recover();
    assert.strictEqual((await hetzner.json('volumes')).volumes.length, 3);
  });
});
