import { readFileSync } from 'node:fs';
import path from 'node:path';
import { module } from 'qunit';
import { makeEmptyProject } from '../../sandbox/hetzner';
import { writeReply } from '../../sandbox/hetzner/writes';
import { tempFolder } from '../cli/support/releases';
import { SHOP, withHetzner, written } from '../cli/support/written';
import { testWith } from '../support/needs';
import { openNewCluster } from '../unit/recipe/support';
import { CLOUD_INIT, judgeByCloudInit } from './support/cloud-init';
import { runWithHcloud } from './support/hcloud';
import { commandOf, yamlOf } from './support/manual';

const ADMINISTRATORS = '203.0.113.7, 2001:db8::/32';
const OFFLINE = ['--control-plane-type', 'cx23', '--worker-type', 'cx23', '--image', 'debian-12'];

function contentsOf({ networks, firewalls, placement_groups: groups }) {
  return [...networks, ...firewalls, ...groups].map(({ id: _id, created: _created, ...rest }) => rest);
}

module("Hetzner's own command line", (hooks) => {
  const live = withHetzner(hooks);
  hooks.beforeEach(() => void (live.hetzner.project = makeEmptyProject()));

  for (const hasToken of [true, false]) {
    testWith(
      ['hcloud'],
      `makes what the form would, from what is printed ${hasToken ? 'with' : 'without'} a token`,
      async (assert) => {
        const file = path.join(tempFolder(), 'hetzner.sh');
        const args = [...SHOP, ...OFFLINE, '--admin-addresses', ADMINISTRATORS];
        const before = await written([...args, '--hcloud-script', file], hasToken ? live : {});
        const { status, stderr } = await runWithHcloud(readFileSync(file, 'utf8'), live.env);
        assert.strictEqual(status, 0, stderr);

        const [page, expected] = [await openNewCluster(), makeEmptyProject()];
        page.session.reviseRecipe({ administrators: ADMINISTRATORS });
        for (const [kind, body] of Object.entries(page.made)) writeReply(expected, 'POST', `${kind}s`, body);
        assert.deepEqual(contentsOf(live.hetzner.project), contentsOf(expected));

        const after = await written(args, live);
        assert.deepEqual(
          [after.status, after.stdout, after.stderr.match(/^hcloud/m)],
          [0, before.stdout, null],
        );
      },
    );
  }

  testWith(
    ['hcloud', ...CLOUD_INIT],
    "sets up the manual's gateway, behind which a pool needs no public address",
    async (assert) => {
      const userData = yamlOf('docs/networks.md', 'A gateway');
      assert.strictEqual(judgeByCloudInit(userData).status, 0);
      const commands = commandOf('docs/networks.md', 'hcloud network create');
      const { status, stderr } = await runWithHcloud(commands, live.env, { 'gateway.yaml': userData });
      assert.strictEqual(status, 0, stderr);
      const { servers, networks } = live.hetzner.project;
      assert.deepEqual(networks[0].routes, [
        { destination: '0.0.0.0/0', gateway: servers[0].private_net[0].ip },
      ]);

      const printed = await written(
        [...SHOP, '--network', 'shop-net', '--pool', 'name=db,public=false'],
        live,
      );
      assert.deepEqual(
        [printed.stderr.match(/^(error|warning).*/gm), /route replace/.test(printed.configs[2].userData)],
        [null, true],
      );
    },
  );
});
