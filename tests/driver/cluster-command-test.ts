import { module, test } from 'qunit';
import { admitMachineConfig, fieldsOf } from '../../sandbox/dashboard/machine-config';
import { schemaOf } from '../../sandbox/driver';
import { addEtcdGroups, SHOP, withHetzner, written } from '../cli/support/written';
import { CLOUD_INIT, judgeByCloudInit } from '../proofs/support/cloud-init';
import { testWith } from '../support/needs';
import { Node } from './support/machine';
import { CHOSEN_SERVER, LABEL_SETS, orderOf, serversOf } from './support/servers';

const SCHEMA = schemaOf('5.0.2');
const CHOSEN = [
  '--worker-type',
  'cax21',
  '--image',
  'debian-12',
  '--network',
  'k8s-net',
  '--firewall',
  'base',
];

module('a pool that `cluster` prints', (hooks) => {
  const live = withHetzner(hooks);
  hooks.beforeEach(() => addEtcdGroups(live.hetzner, 'shop'));

  async function createNodes(change = {}) {
    const { configs } = await written([...SHOP, ...CHOSEN], live);
    const nodes = configs.map((config) => {
      const stored = fieldsOf(admitMachineConfig({ ...config, ...change }, SCHEMA), SCHEMA);
      return new Node(live.hetzner, 'rke2', stored, { name: `${config.metadata.name}-x7k2p-9fj4d` });
    });
    for (const node of nodes) await node.create();
    return nodes;
  }

  testWith(CLOUD_INIT, 'gives a server with its values and labels', async (assert) => {
    const nodes = await createNodes();
    assert.deepEqual(serversOf(live.hetzner), [
      { ...CHOSEN_SERVER, type: 'cx23', labels: { cluster: 'shop' } },
      { ...CHOSEN_SERVER, labels: { cluster: 'shop' } },
    ]);
    for (const { name } of nodes) {
      const { user_data } = orderOf(live.hetzner, name);
      const { status, output } = judgeByCloudInit(user_data);
      assert.strictEqual(status, 0, output);
      assert.true(user_data.includes('range=10.0.0.0/16'), user_data);
    }
  });

  for (const [title, labels] of Object.entries(LABEL_SETS)) {
    test(`gives one with ${title} once its file says so`, async (assert) => {
      await createNodes({ serverLabel: Object.entries(labels).map((entry) => entry.join('=')) });
      assert.deepEqual(serversOf(live.hetzner).at(-1), { ...CHOSEN_SERVER, labels });
    });
  }
});
