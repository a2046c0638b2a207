import QUnit from 'qunit';
import { makeProject, network } from '../../../sandbox/hetzner';
import { openPool, problemsOf, sibling, testCodes } from './support';

const ATTACHED = { networks: ['4001'] };
const PRIVATE = { ...ATTACHED, usePrivateNetwork: true };

QUnit.module('a pool and its siblings', () => {
  testCodes(QUnit, 'disagree', {
    'not within one zone': [{ siblings: [sibling({ serverLocation: 'hel1' })] }, []],
    'across zones, told once': [
      {
        siblings: [sibling({ serverLocation: 'ash' }), sibling({ serverLocation: 'sin' }, { name: 'third' })],
      },
      ['pools-zone'],
    ],
    'on networks': [{ config: ATTACHED, siblings: [sibling({ networks: ['4002'] })] }, ['pools-network']],
    'when only one has a network': [{ config: ATTACHED, siblings: [sibling()] }, ['pools-network']],
    'not on one network by name and by id': [
      { config: ATTACHED, siblings: [sibling({ networks: ['4002', 'k8s-net'] })] },
      [],
    ],
  });

  QUnit.test("the repair attaches the other pool's network", async (assert) => {
    const session = await openPool({ config: { networks: ['4002'] }, siblings: [sibling(ATTACHED)] });
    session.repair(session.view.problems[0].repair);
    assert.deepEqual(session.changes, { networks: ['4002', '4001'] });
    assert.deepEqual(session.view.problems, []);
  });

  QUnit.test(
    'a new pool starts in the place and network of the first; a stored one takes nothing',
    async (assert) => {
      const siblings = [sibling({ ...PRIVATE, serverLocation: 'hel1', placementGroup: '7001' })];
      assert.deepEqual((await openPool({ isNew: true, siblings })).changes, {
        ...PRIVATE,
        firewalls: ['5001'],
        serverLocation: 'hel1',
        serverType: 'cx33',
        image: 'ubuntu-24.04',
        userDataFromFile: true,
      });
      assert.deepEqual((await openPool({ siblings })).changes, {});
    },
  );
});

QUnit.module('a pool that is added', () => {
  QUnit.test('has no public address if the first has none', async (assert) => {
    const closed = { ...PRIVATE, disablePublicIpv4: true, disablePublicIpv6: true };
    const project = makeProject();
    project.networks[0].routes.push({ destination: '0.0.0.0/0', gateway: '10.0.0.2' });
    const pool = await openPool({ isNew: true, project, siblings: [sibling({ ...closed, firewalls: [] })] });
    assert.propContains(pool.changes, closed);
    assert.true(pool.changes.userData.includes('ip route replace default'));
    assert.deepEqual(pool.blockers, []);
  });

  QUnit.test("takes none of the first one's blank entries or stray spaces", async (assert) => {
    const untidy = { serverLocation: 'hel1 ', firewalls: ['', 'base\n'] };
    const pool = await openPool({ isNew: true, siblings: [sibling(untidy)] });
    assert.propContains(pool.changes, { serverLocation: 'hel1', firewalls: ['base'] });
  });
});

QUnit.module('a pool and its cluster', () => {
  const global = (machineGlobalConfig) => ({ rkeConfig: { machineGlobalConfig } });

  QUnit.test(
    "a network's subnets count against the default ranges, and not its whole range",
    async (assert) => {
      const project = makeProject();
      const wide = network(1, 'wide', '10.0.0.0/8', 'eu-central');
      project.networks.push(wide);
      assert.deepEqual(await problemsOf({ project, config: { networks: ['wide'] } }), []);

      wide.subnets[0].ip_range = '10.0.0.0/9';
      const [{ message }] = await problemsOf({ project, config: { networks: ['wide'] } });
      assert.true(message.includes('pod range 10.42.0.0/16 and service range 10.43.0.0/16'), message);
    },
  );

  testCodes(QUnit, 'warns', {
    'not about a network beside the default ranges': [{ config: ATTACHED }, []],
    'about a dual-stack pod range': [
      { config: ATTACHED, cluster: global({ 'cluster-cidr': 'fd00::/56, 10.0.0.0/17' }) },
      ['range-overlap'],
    ],
    'about a service range': [
      { config: ATTACHED, cluster: global({ 'service-cidr': '10.0.0.0/24' }) },
      ['range-overlap'],
    ],
    'not about a half-typed range': [{ config: ATTACHED, cluster: global({ 'cluster-cidr': '10.0.' }) }, []],
  });

  QUnit.test('etcd is named as exposed only in a pool that runs it', async (assert) => {
    const session = await openPool({ config: { firewalls: ['wide-open'] } });
    assert.false(session.view.problems[0].message.includes('etcd'));
    session.resize({ etcdRole: true });
    assert.true(session.view.problems[0].message.includes('etcd'));
  });
});
