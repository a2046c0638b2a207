import { module, test } from 'qunit';
import type { Engine } from '../../sandbox/driver';
import { Gate } from '../../sandbox/gate';
import { makeProject, sshKey } from '../../sandbox/hetzner';
import { withHetzner } from '../cli/support/written';
import { testWith } from '../support/needs';
import { OPENAPI, unknownParameters, violations } from '../support/openapi';
import { Node, NODE_NAME } from './support/machine';
import { orderOf } from './support/servers';
import { storedConfig } from './trials/trials';

const NEW_KEY = sshKey(0, 'new').public_key;
const EVERYTHING = {
  networks: ['k8s-net'],
  firewalls: ['base'],
  volumes: ['data-free'],
  primaryIpv4: 'ipv4-free',
  placementGroup: 'new-group',
  additionalKey: [NEW_KEY],
  serverLabel: ['lb=ingress'],
};

/** All that a node can take from a project or leave in it. */
function holdingsOf({ actions: _, ...project }) {
  return JSON.parse(
    JSON.stringify(project, (key, value) => (['created', 'deprecation'].includes(key) ? undefined : value)),
  );
}

for (const engine of ['rke1', 'rke2'] as Engine[]) {
  module(`a node of a ${engine === 'rke1' ? 'template' : 'pool'}, with driver 5.0.2`, (hooks) => {
    const live = withHetzner(hooks);
    const nodeWith = (change, name?) =>
      new Node(live.hetzner, engine, storedConfig({ engine, change }, '5.0.2'), { name });
    const assertUntouched = (assert) =>
      assert.deepEqual(holdingsOf(live.hetzner.project), holdingsOf(makeProject()));

    test('is selected by a load balancer through its label, and an empty value stays', async (assert) => {
      await nodeWith({ serverLabel: ['lb=ingress', 'spot='] }).create();
      const { servers, load_balancers }: any = live.hetzner.project;
      assert.deepEqual(servers[0].labels, { lb: 'ingress', spot: '' });
      assert.deepEqual(
        load_balancers[0].targets[0].targets.map(({ server }) => server.id),
        [servers[0].id],
      );
    });

    test.each(
      'has a label passed on to the letter, for Hetzner to refuse',
      [
        ['a=b=c', { a: 'b=c' }],
        ['a b=c d', { 'a b': 'c d' }],
        ['-a=-b', { '-a': '-b' }],
      ],
      async (assert, [entry, labels]) => {
        const { ending, log } = await nodeWith({ serverLabel: [entry] }).create();
        assert.deepEqual(
          [ending, live.hetzner.requests.find(({ path }) => path === 'servers').body.labels],
          ['fails', labels],
        );
        assert.true(log.includes('invalid_input'), log);
      },
    );

    test('takes a value that begins with a hyphen as a value', async (assert) => {
      const { ending, log } = await nodeWith({ placementGroup: '--help' }).create();
      assert.strictEqual(ending, 'succeeds', log);
      assert.strictEqual(live.hetzner.project.servers[0].placement_group.name, '--help');
    });

    test('takes all that it made with it when it is removed', async (assert) => {
      const node = nodeWith(EVERYTHING);
      await node.create();
      const { servers, ssh_keys, placement_groups } = live.hetzner.project;
      assert.deepEqual([servers.length, ssh_keys.length, placement_groups.length], [1, 4, 3]);
      assert.strictEqual((await node.remove()).ending, 'succeeds');
      assertUntouched(assert);
    });

    test('leaves nothing behind when Hetzner has no stock', async (assert) => {
      live.hetzner.fail({ method: 'POST', path: 'servers', status: 412, code: 'resource_unavailable' });
      const node = nodeWith(EVERYTHING);
      const { ending, log } = await node.create();
      assert.deepEqual([ending, log.includes('resource_unavailable')], ['fails', true], log);
      assertUntouched(assert);
      assert.strictEqual((await node.remove()).ending, 'succeeds');
    });

    test("fails without Hetzner's reason when the creation is accepted and then fails", async (assert) => {
      live.hetzner.fail({
        method: 'POST',
        path: 'servers',
        kind: 'failed-action',
        message: 'The host is broken',
      });
      const { ending, log } = await nodeWith(EVERYTHING).create();
      assert.deepEqual(
        [ending, log.includes('server not found'), log.includes('The host is broken')],
        ['fails', true, false],
        log,
      );
      assertUntouched(assert);
    });

    test('leaves its server behind, for good, when the reply to its creation is lost', async (assert) => {
      live.hetzner.fail({ method: 'POST', path: 'servers', kind: 'disconnect', stored: true, times: 1 });
      const node = nodeWith({});
      assert.deepEqual([(await node.create()).ending, (await node.remove()).ending], ['fails', 'succeeds']);
      assert.deepEqual(
        live.hetzner.project.servers.map(({ name }) => name),
        [NODE_NAME],
      );
    });

    /** None gets an answer to its POST before all have sent theirs. */
    async function startThree(change, path) {
      const gates = [new Gate(), new Gate(), new Gate()];
      for (const gate of gates) live.hetzner.fail({ method: 'POST', path, kind: 'held', gate, times: 1 });
      const runs = ['a', 'b', 'c'].map((name) => nodeWith(change, name).create());
      await Promise.all(gates.map(({ reached }) => reached));
      for (const gate of gates) gate.open();
      return Promise.all(runs);
    }

    test.each(
      'is the only one of three to come up if they start at once without their group',
      { named: { placementGroup: 'new-group' }, automatic: { autoSpread: true } },
      async (assert, change) => {
        const failed = (await startThree(change, 'placement_groups')).filter(
          ({ ending }) => ending === 'fails',
        );
        assert.deepEqual(
          failed.map(({ log }) => log.includes('uniqueness_error')),
          [true, true],
        );

        // Rancher replaces them, and the group is there by then.
        await Promise.all(['d', 'e'].map((name) => nodeWith(change, name).create()));
        assert.deepEqual(
          live.hetzner.project.placement_groups.slice(2).map(({ servers }) => servers.length),
          [3],
        );
      },
    );

    test('comes up with two others if their group exists', async (assert) => {
      const runs = await startThree({ placementGroup: 'control-plane' }, 'servers');
      assert.deepEqual(
        runs.map(({ ending }) => ending),
        Array(3).fill('succeeds'),
      );
    });

    testWith([OPENAPI], "is ordered and answered as Hetzner's OpenAPI document has it", async (assert) => {
      const node = nodeWith(EVERYTHING);
      await node.create();
      await node.remove();
      const writes: any[] = live.hetzner.requests.filter(({ reply }) => reply);
      const replyTo = (method, path) =>
        writes.find((each) => each.method === method && each.path.startsWith(path)).reply.body;
      // Hetzner's own client sends these ids as numbers, although the document has strings.
      const { server_type, image, ssh_keys, ...order } = orderOf(live.hetzner, NODE_NAME);
      const sent = {
        ...order,
        server_type: String(server_type),
        image: String(image),
        ssh_keys: ssh_keys.map(String),
      };

      for (const [pointer, body] of [
        ['/components/schemas/CreateServerRequest', sent],
        ['/paths/~1servers/post/responses/201/content/application~1json/schema', replyTo('POST', 'servers')],
        ['/components/schemas/SSHKey', replyTo('POST', 'ssh_keys').ssh_key],
        ['/components/schemas/PlacementGroup', replyTo('POST', 'placement_groups').placement_group],
        ['/components/schemas/Action', replyTo('DELETE', 'servers').action],
        ...live.hetzner.project.actions.map((action) => ['/components/schemas/Action', action]),
      ]) {
        assert.deepEqual(violations(pointer, body), [], pointer);
      }
      const lookups = live.hetzner.requests.filter(({ method }) => method === 'GET');
      assert.deepEqual(
        lookups.flatMap(({ path, query }) => unknownParameters(path, query)),
        [],
      );
    });
  });
}
