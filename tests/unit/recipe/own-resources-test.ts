import { module, test } from 'qunit';
import { clusterViewOf } from '../../../core/view/cluster-view';
import { allowOut, firewall, makeEmptyProject, makeProject, network } from '../../../sandbox/hetzner';
import { writeReply } from '../../../sandbox/hetzner/writes';
import { Hetzner } from '../support/hetzner';
import { baseSpec, EVERYTHING, openNewCluster } from './support';

/** The project once a try with these options has made its part, and then failed. */
async function afterTry(options = {}) {
  const project = makeEmptyProject();
  const { made } = await openNewCluster({ project, ...options });
  for (const [kind, body] of Object.entries(made)) writeReply(project, 'POST', `${kind}s`, body);
  return project;
}

const standingsOf = ({ session }) =>
  session.plan.resources.map(({ body, standing }) => `${body.name} ${standing}`);
const factsOf = ({ session }) =>
  clusterViewOf(session.plan, session.draft).summary.facts.map(({ title, text }) => `${title}: ${text}`);

module("a new cluster's own network, firewall and placement group", () => {
  test('are announced as what will be made', async (assert) => {
    assert.deepEqual(factsOf(await openNewCluster()), [
      'New network shop: Nodes will talk privately, in 10.0.0.0/16.',
      'New firewall shop: It will admit only HTTP and HTTPS.',
      'New placement group shop-etcd: The etcd nodes will be on separate hosts.',
    ]);
  });

  test('are those of an earlier try', async (assert) => {
    const [first, second] = [await openNewCluster(), await openNewCluster({ project: await afterTry() })];
    assert.deepEqual(standingsOf(second), ['shop present', 'shop present', 'shop-etcd present']);
    assert.deepEqual(second.session.plan.writes, first.session.plan.writes);
  });

  test('are new where that try had another zone or other rules', async (assert) => {
    const page = await openNewCluster({ project: await afterTry(), choices: EVERYTHING });
    page.editPools('serverLocation', 'ash');
    assert.deepEqual(standingsOf(page), ['shop-2 absent', 'shop-2 absent', 'shop-etcd present']);
    assert.propContains(page.configs[0], { networks: ['shop-2'], firewalls: ['shop-2'] });
    assert.deepEqual(page.codes, []);
  });

  test.each(
    'are never shared with another cluster',
    {
      "someone else's network": (project) => (project.networks[0].labels = {}),
      "another cluster's firewall": (project) => (project.firewalls[0].labels.cluster = 'blog'),
      'a network with servers': (project) => project.networks[0].servers.push(1),
      'a firewall with servers': (project) =>
        project.firewalls[0].applied_to.push({ type: 'server', server: { id: 1 } }),
      'a placement group with servers': (project) => project.placement_groups[0].servers.push(1),
    },
    async (assert, take) => {
      const project = await afterTry();
      take(project);
      const page = await openNewCluster({ project });
      assert.deepEqual(page.codes, ['name-taken']);
      assert.true(/already has a .* named shop/.test(page.session.summary.blockers.join()));
      assert.strictEqual(factsOf(page).filter((fact) => /^No .* is taken/.test(fact)).length, 1);
      page.change({ name: 'store' });
      assert.deepEqual(
        [page.codes, standingsOf(page)],
        [[], ['store absent', 'store absent', 'store-etcd absent']],
      );
    },
  );

  test('have names that the driver does not read as ids', async (assert) => {
    const { configs } = await openNewCluster({ name: '2027' });
    assert.propContains(configs[0], { networks: ['cluster-2027'], firewalls: ['cluster-2027'] });
  });

  test('give way to those that are picked, which are judged', async (assert) => {
    const project = makeProject();
    project.firewalls.push(firewall(5100, 'mail-out', [allowOut('587')]));
    const page = await openNewCluster({ project });
    page.session.edit('control-plane', 'networks', ['4002']);
    page.editPools('firewalls', ['5100']);
    assert.deepEqual(Object.keys(page.made), ['placement_group']);
    assert.propContains(page.configs[1], { networks: ['4002'], firewalls: ['5100'] });
    assert.true(page.configs[1].userData.includes('range=10.1.0.0/16'));
    assert.true(
      page.codes.some((code) => code.startsWith('firewall-')),
      page.codes.join(),
    );
    assert.deepEqual(factsOf(page).slice(0, 2), [
      'Existing network storage-net: Nodes will talk privately, in 10.1.0.0/16.',
      'Existing firewall mail-out: It keeps the rules that it has.',
    ]);
  });

  test('come back once a picked network that is gone has been removed from each pool', async (assert) => {
    const page = await openNewCluster();
    page.editPools('networks', ['4001']);
    for (const id of ['control-plane', 'workers']) {
      page.session.repair(
        id,
        page.session.outcomeOf(id).findings.find(({ code }) => code === 'network-gone').repair,
      );
    }
    assert.deepEqual([page.codes, page.configs.map(({ networks }) => networks)], [[], [['shop'], ['shop']]]);
  });

  test('are not called missing while their lists fail', async (assert) => {
    const hetzner = new Hetzner(makeEmptyProject());
    hetzner.down.add('networks').add('firewalls');
    const page = await openNewCluster({ hetzner });
    assert.deepEqual(
      [page.codes, standingsOf(page)],
      [[], ['shop unknown', 'shop unknown', 'shop-etcd absent']],
    );
  });

  test('have no placement group that the etcd pools would overfill', async (assert) => {
    const pool = { name: 'all', quantity: 11, etcdRole: true, controlPlaneRole: true, workerRole: true };
    const page = await openNewCluster({ pools: [pool] });
    assert.deepEqual(
      [page.codes, factsOf(page)[2]],
      [[], 'No placement group: The etcd pools are too large for one.'],
    );
  });
});

module('a new pool without a public address', () => {
  async function open(routes, options = {}) {
    const project = makeEmptyProject();
    project.networks.push({ ...network(4100, 'routed', '10.5.0.0/16', 'eu-central'), routes });
    const page = await openNewCluster({ project, choices: EVERYTHING, ...options });
    page.editPools('networks', ['4100']);
    page.session.repair('workers', { patch: { disablePublic: true } });
    return page;
  }
  const ROUTE = [{ destination: '0.0.0.0/0', gateway: '10.5.0.2' }];

  test('gets a route and resolvers, and no firewall', async (assert) => {
    const { configs, codes } = await open(ROUTE);
    assert.deepEqual(
      configs.map(({ userData }) => /bootcmd:[^]*router=10\.5\.0\.1 /.test(userData)),
      [false, true],
    );
    assert.deepEqual([configs[1].firewalls, codes], [undefined, []]);
  });

  test('is an error where the network leads nowhere', async (assert) => {
    const { session } = await open([]);
    assert.true(
      /no route for 0\.0\.0\.0\/0/.test(session.summary.blockers.join()),
      session.summary.blockers.join(),
    );
  });

  test('is an error before Rancher 2.12, whose files would come too late', async (assert) => {
    const { session } = await open(ROUTE, { rancherVersion: 'v2.11.3', base: baseSpec('calico', 32) });
    assert.true(/use a snapshot/.test(session.summary.blockers.join()), session.summary.blockers.join());
  });
});
