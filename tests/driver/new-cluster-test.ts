import { module } from 'qunit';
import { findOrCreate } from '../../core/hetzner/creation';
import { directRoute } from '../../core/hetzner/routes';
import { makeEmptyProject, network, TOKEN } from '../../sandbox/hetzner';
import { withHetzner } from '../cli/support/written';
import { CLOUD_INIT, judgeByCloudInit } from '../proofs/support/cloud-init';
import { testWith } from '../support/needs';
import { openNewCluster, VARIANTS } from '../unit/recipe/support';
import { Node } from './support/machine';
import { orderOf, serversOf } from './support/servers';

module("a new cluster's servers", (hooks) => {
  const live = withHetzner(hooks);
  hooks.beforeEach(() => void (live.hetzner.project = makeEmptyProject()));

  /** Makes the plan's part at Hetzner, and then two etcd nodes and a worker at once, as Rancher does. */
  async function create(assert, { made, configs }) {
    const { hetzner } = live;
    for (const [kind, body] of Object.entries(made))
      await findOrCreate({ kind, body }, directRoute(TOKEN, hetzner.url), { fetch });
    const nodes = [0, 0, 1].map(
      (pool, index) => new Node(hetzner, 'rke2', configs[pool], { name: `shop-${index}` }),
    );
    for (const { ending, log } of await Promise.all(nodes.map((node) => node.create())))
      assert.strictEqual(ending, 'succeeds', log);
    hetzner.project.servers.sort((a, b) => a.name.localeCompare(b.name));
    const orders = nodes.map(({ name }) => orderOf(hetzner, name));
    for (const { user_data } of orders.slice(1))
      assert.strictEqual(judgeByCloudInit(user_data).status, 0, user_data);
    return orders;
  }

  for (const [title, variant] of Object.entries(VARIANTS)) {
    testWith(CLOUD_INIT, `are as chosen with ${title}`, async (assert) => {
      const { privateAddresses, firewall, spread } = variant.choices;
      await create(assert, await openNewCluster(variant));
      const expected = {
        networks: privateAddresses ? ['shop'] : [],
        firewalls: firewall ? ['shop'] : [],
        labels: { cluster: 'shop' },
      };
      assert.deepEqual(
        serversOf(live.hetzner).map(({ networks, firewalls, labels }) => ({ networks, firewalls, labels })),
        Array(3).fill(expected),
      );
      const { servers, placement_groups: groups } = live.hetzner.project;
      assert.deepEqual(
        groups.map((group) => [group.name, group.servers.toSorted()]),
        spread ? [['shop-etcd', [servers[0].id, servers[1].id].sort()]] : [],
      );
    });
  }

  testWith(CLOUD_INIT, 'have no public address behind a gateway, and the route', async (assert) => {
    const { project } = live.hetzner;
    const routes = [{ destination: '0.0.0.0/0', gateway: '10.5.0.2' }];
    project.networks.push({ ...network(4100, 'routed', '10.5.0.0/16', 'eu-central'), routes });
    const page = await openNewCluster({ project });
    page.editPools('networks', ['4100']);
    page.session.repair('workers', { patch: { disablePublic: true } });
    const [, , worker] = await create(assert, page);
    assert.deepEqual(worker.public_net, { enable_ipv4: false, enable_ipv6: false });
    assert.true(/bootcmd:[^]*router=10\.5\.0\.1/.test(worker.user_data), worker.user_data);
  });
});
