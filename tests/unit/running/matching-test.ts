import { createHash } from 'node:crypto';
import QUnit from 'qunit';
import { serverNameOf } from '../../../core/model/server-names';
import { addServer, inDays } from '../../../sandbox/hetzner';
import { casesOf, machineOf, running } from './support';

const { test } = QUnit;
const MINUTE = 1 / (24 * 60);

QUnit.module("a running cluster: a machine's server", () => {
  const hashOf = (text) => createHash('sha256').update(text).digest('hex');
  const [plain, hyphenated] = ['a'.repeat(70), `${'a'.repeat(56)}-${'b'.repeat(13)}`];

  test.each(
    'has the name that Rancher gives it',
    {
      'as it is': ['shop-web-bcdfg-hjklm', 'shop-web-bcdfg-hjklm'],
      'with dots': ['shop-v1.2-bcdfg-hjklm', 'shop-v1-2-bcdfg-hjklm'],
      'at the limit': ['a'.repeat(63), 'a'.repeat(63)],
      'too long': [plain, `${'a'.repeat(57)}-${hashOf(plain).slice(0, 5)}`],
      'cut at a dot': [hyphenated.replace('-', '.'), `${'a'.repeat(56)}-${hashOf(hyphenated).slice(0, 6)}`],
    },
    (assert, [infrastructureName, expected]) =>
      assert.strictEqual(serverNameOf({ infrastructureName }), expected),
  );

  test('is named after the HetznerMachine, which an older Rancher names unlike the machine', async (assert) => {
    const { machines, servers, look } = running();
    machines[0].infrastructureName = servers[0].name = 'shop-main-1a2b3c4d-x7k2p';
    const view = await look();
    assert.propContains(view.rows[0], { machine: machines[0].name, server: 'shop-main-1a2b3c4d-x7k2p' });
    assert.deepEqual(view.mismatches, []);
  });

  test('is found by its provider id after it was renamed', async (assert) => {
    const { machines, servers, look } = running({ main: { config: { serverLabel: ['cluster=shop'] } } });
    machines[0] = machineOf(machines[0].name, 'main', { spec: { providerID: `hcloud://${servers[0].id}` } });
    servers[0].name = 'renamed';
    const view = await look();
    assert.strictEqual(view.rows[0].server, 'renamed');
    assert.deepEqual(view.mismatches, []);
  });
});

QUnit.module('a running cluster: a server without a machine', () => {
  const staging = { otherPools: [{ cluster: 'shop-staging', pool: 'main' }] };
  const label = (value) => ({ labels: { cluster: value } });

  test.each(
    'is claimed only if it is ours',
    {
      'named after a pool': ['shop-main-bcdfg-hjklm', {}, 'forgotten'],
      'named after a pool with a hyphen': ['shop-big-web-bcdfg-hjklm', {}, 'forgotten'],
      'named by an older Rancher': ['shop-main-1a2b3c4d-hjklm', {}, 'forgotten'],
      'named after a removed pool': ['shop-old-bcdfg-hjklm', {}, 'forgotten'],
      "with the pool's own value for the label": ['shop-main-bcdfg-hjklm', label('prod'), 'forgotten'],
      'with the label alone': ['bastion', label('shop'), 'labelled'],
      'of a longer name': ['shop-staging-main-bcdfg-hjklm', {}],
      'of a longer name, with its label': ['shop-staging-main-bcdfg-hjklm', label('shop-staging')],
      'of a longer name, with a copied label': [
        'shop-staging-main-bcdfg-hjklm',
        label('shop'),
        undefined,
        staging,
      ],
      "of `shop-big`'s pool web": ['shop-big-web-bcdfg-hjklm', label('shop-big')],
      "another cluster's machine": [
        'shop-big-web-bcdfg-hjklm',
        {},
        undefined,
        { otherMachines: [machineOf('shop-big-web-bcdfg-hjklm', 'web')] },
      ],
      'of a name that ends like ours': ['workshop-main-bcdfg-hjklm', {}],
      'named by a person': ['shop-db-primary-mysql-alpha', {}],
      'named by a person, in four words': ['shop-db-backup-alpha', {}],
      'named by a person, after a pool': ['shop-main-backup-node1', {}],
      "of another tool's `shop-staging`": ['shop-staging-workers-x7k2p', {}],
      "of a neighbour's removed pool, with a copied label": [
        'shop-staging-old-bcdfg-hjklm',
        label('shop'),
        undefined,
        staging,
      ],
      'named after a pool that begins like a neighbour': [
        'shop-big-web-bcdfg-hjklm',
        {},
        'forgotten',
        { otherPools: [{ cluster: 'shop-big', pool: 'db' }] },
      ],
      'of the RKE1 cluster before it': ['shop-main1', {}],
      'just created': ['shop-main-bcdfg-hjklm', { created: inDays(-5 * MINUTE) }],
      'still initializing': ['shop-main-bcdfg-hjklm', { status: 'initializing' }],
      'being deleted': ['shop-main-bcdfg-hjklm', { status: 'deleting' }],
    },
    async (assert, [name, fields, kind, others]) => {
      const pools = { main: { config: { serverLabel: ['cluster=prod'] } }, 'big-web': {} };
      const { hetzner, cluster, look } = running(pools);
      Object.assign(addServer(hetzner.project, { name }), fields);
      Object.assign(cluster, others);
      assert.deepEqual(casesOf(await look()), kind ? { [kind]: [name] } : {});
    },
  );

  test.each(
    'is found by a name that was cut short',
    { 'in the random part': 39, 'at a hyphen': 45, 'at the end of the pool': 51, "in the pool's name": 58 },
    async (assert, length) => {
      const [pool, other] = ['p'.repeat(length), 'q'.repeat(length)];
      const { hetzner, look } = running({ main: {}, [pool]: { count: 0 } });
      const [name] = [pool, other].map((each) => {
        const infrastructureName = `shop-${each}-bcdfgbcdfgbcdfg-hjklm`;
        return addServer(hetzner.project, { name: serverNameOf({ infrastructureName }) }).name;
      });
      assert.deepEqual(casesOf(await look()), { forgotten: [name] });
    },
  );

  test("may carry the label of the cluster's other servers, which no config shows", async (assert) => {
    const { hetzner, servers, look } = running();
    for (const server of servers) server.labels = { cluster: 'c-m-x7k2p' };
    const { name } = addServer(hetzner.project, { name: 'shop-main-bcdfg-hjklm', ...label('c-m-x7k2p') });
    assert.deepEqual(casesOf(await look()), { forgotten: [name] });
  });

  test('of unknown price makes the sum a lower bound', async (assert) => {
    const { hetzner, look } = running();
    addServer(hetzner.project, { name: 'shop-main-bcdfg-hjklm' });
    const unpriced = addServer(hetzner.project, { name: 'shop-main-bcdfg-npqrs' });
    unpriced.server_type = { ...unpriced.server_type, prices: [] };
    const [{ heading }] = (await look()).mismatches;
    assert.true(heading.endsWith('at more than 5.60 EUR a month'), heading);
  });

  test('shows what it costs, and stays out of the total', async (assert) => {
    const { hetzner, look } = running();
    const { id } = addServer(hetzner.project, { name: 'shop-main-bcdfg-hjklm', type: 'cx33' });
    addServer(hetzner.project, { name: 'shop-main-bcdfg-npqrs', hasIpv4: false }).status = 'off';
    const { mismatches, totals } = await look();
    assert.strictEqual(
      mismatches[0].heading,
      '2 servers that Rancher has no machine for, at 13.60 EUR a month',
    );
    assert.strictEqual(
      mismatches[0].cases[0],
      `shop-main-bcdfg-hjklm: id ${id}, cx33 in fsn1, running, created ${inDays(-30).slice(0, 10)}, 8.60 EUR a month`,
    );
    assert.strictEqual(totals.cluster, '11.20 EUR');
    assert.true(totals.note.includes('2 servers without a machine'), totals.note);
  });

  test('is never reported where the machines cannot be listed', async (assert) => {
    const { cluster, look } = running();
    cluster.machines = undefined;
    const view = await look();
    assert.propContains(view, { mismatches: undefined, totals: undefined, isLoading: false });
    assert.true(/may not list/.test(view.notices[0].text));
  });
});

QUnit.module('a running cluster: a machine', () => {
  const young = { creationTimestamp: inDays(-2 * MINUTE) };

  test.each(
    'without a server',
    {
      'that had joined': [{}, 'No server', 'no-server'],
      'that is new': [{ metadata: young, status: {} }, 'Being created'],
      'that has waited long': [{ status: {} }, 'No server', 'never-created'],
      'that is being deleted': [{ metadata: { deletionTimestamp: inDays(0) } }, 'Deleted'],
    },
    async (assert, [fields, status, kind]) => {
      const { machines, look } = running();
      machines.push(machineOf('shop-main-bcdfg-hjklm', 'main', fields));
      const view = await look();
      assert.strictEqual(view.rows[2].status, status);
      assert.deepEqual(casesOf(view), kind ? { [kind]: ['shop-main-bcdfg-hjklm'] } : {});
      assert.deepEqual(view.totals.pools, [{ name: 'main', servers: '2 servers', sum: '11.20 EUR' }]);
    },
  );

  test('whose server is off is still paid for', async (assert) => {
    const { servers, look } = running();
    servers[1].status = 'off';
    const view = await look();
    assert.deepEqual(casesOf(view), { off: [servers[1].name] });
    assert.propContains(view.rows[1], { status: 'Off', tone: 'error', price: '5.60 EUR' });
  });

  test.each(
    'whose server differs from its pool',
    {
      type: [{ serverType: 'cx33' }, 'type cx23 instead of cx33'],
      location: [{ serverLocation: 'nbg1' }, 'location fsn1 instead of nbg1'],
      address: [{ disablePublicIpv4: true }, 'a public IPv4 address'],
      network: [{ networks: ['k8s-net'] }, 'no network k8s-net'],
      firewall: [{ firewalls: ['5002'] }, /: no firewall \S+$/],
      label: [{ serverLabel: ['lb=ingress'] }, 'no label lb=ingress'],
    },
    async (assert, [change, difference]) => {
      const { details, machines, look } = running({ main: { count: 5 } });
      Object.assign(details.configs.get('main'), change);
      const [{ heading, cases }] = (await look()).mismatches;
      const names = machines.slice(0, 3).map(({ name }) => name);
      assert.strictEqual(heading, '5 servers unlike their pool');
      if (typeof difference === 'string')
        assert.deepEqual(cases, [`${names.join(', ')} and 2 more: ${difference}`]);
      else assert.true(difference.test(cases[0]), cases[0]);
    },
  );

  test('whose server lacks IPv4 differs only from a pool that has it', async (assert) => {
    const { servers, look } = running({
      main: { count: 1 },
      six: { count: 1, config: { disablePublicIpv4: true } },
    });
    for (const server of servers) server.public_net.ipv4 = null;
    const { mismatches, totals } = await look();
    assert.deepEqual(mismatches[0]?.cases, [`${servers[0].name}: no public IPv4 address`]);
    assert.strictEqual(totals.cluster, '10.00 EUR');
  });

  test('is not blamed for an option that Rancher never passed on', async (assert) => {
    const { details, cluster, look } = running();
    const { serverLabel, ...resourceFields } = details.schema;
    cluster.spec.rkeConfig.machinePools[0].dynamicSchemaSpec = JSON.stringify({ resourceFields });
    details.configs.get('main').serverLabel = ['lb=ingress'];
    assert.deepEqual((await look()).mismatches, []);
  });
});

QUnit.module('a running cluster: a machine that has failed', () => {
  test('is explained in place of "still waiting", without the driver\'s log', async (assert) => {
    const { machines, servers, look } = running();
    const failure = 'could not create server: server limit reached (resource_limit_exceeded) hunter2';
    Object.assign(machines[0], { hasJoined: false, failure });
    servers[0].name = 'someone-elses';
    const { mismatches } = await look();
    assert.deepEqual(
      mismatches.map(({ kind, cause }) => [kind, cause]),
      [['failed', 'server-limit']],
    );
    assert.false(JSON.stringify(mismatches).includes('hunter2'));
  });
});
