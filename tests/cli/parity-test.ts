import { module, test } from 'qunit';
import { CLUSTER_RULES } from '../../core/checks';
import { clusterProblemsOf } from '../../core/form/cluster-view';
import { Accounts } from '../../core/session/accounts';
import { Session } from '../../core/session/session';
import { driverKeysOf, settingOf } from '../../dashboard/pkg/hetzner/host/pools';
import { schemaOf } from '../../sandbox/driver';
import { startHetzner, TOKEN, type FakeHetzner } from '../../sandbox/hetzner';
import { arrival, Hetzner, OURS } from '../unit/support/hetzner';
import { checkObjects, cluster, config, nodeDriver, placesOf, pool } from './support/clusters';

const RUNNING = { status: { ready: true } };
const SERVERS = { quantity: 3, workerRole: false };
const WORKERS = { quantity: 2, etcdRole: false, controlPlaneRole: false };
const CONTROLLER = 'kind: HelmChart\nspec: { chart: hcloud-cloud-controller-manager, version: 1.20.0 }';
const EXTERNAL = {
  rkeConfig: { additionalManifest: CONTROLLER, machineGlobalConfig: { 'cloud-provider-name': 'external' } },
};

/** As the extension gathers them, whose own code for that needs Vue. */
function factsOf({ metadata: { name }, status }: any, entries: any[]) {
  const ownersOf = (entry: any) =>
    (entry.config?.metadata.ownerReferences ?? []).map((owner: any) => owner.name);
  return {
    name,
    isRunning: status?.ready === true,
    otherPools: entries
      .filter((entry) => !entry.config)
      .map((entry) => ({
        pool: entry.pool,
        isConfigMissing: entry.pool.machineConfigRef.kind === 'HetznerConfig',
      })),
    otherUsers: Object.fromEntries(
      entries.map((entry) => [entry.pool.machineConfigRef.name, ownersOf(entry)]),
    ),
  };
}

/** The cluster's page. A cluster without a status is being created. */
async function dashboardFindings(resource: any, configs: any[], driver: any) {
  const schema = schemaOf('5.0.2');
  const accounts = new Accounts(new Hetzner().transport);
  const installation = { nodeDriver: driver };
  const session = new Session({ engine: 'rke2', rules: CLUSTER_RULES, schema, accounts, installation });
  const entries = resource.spec.rkeConfig.machinePools.map((each: any) => ({
    id: each.name,
    pool: each,
    config: configs.find(({ metadata }) => metadata.name === each.machineConfigRef.name) ?? null,
  }));
  const members = entries
    .filter((entry: any) => entry.config)
    .map((entry: any) => {
      const setting = settingOf(entry.pool, OURS);
      const mode = resource.status ? 'edit' : 'create';
      return {
        id: entry.id,
        mode,
        config: driverKeysOf(entry.config, schema),
        stored: setting,
        current: setting,
      };
    });
  const facts = factsOf(resource, entries);
  session.show({
    members,
    cluster: { ...facts, stored: resource.status && resource.spec, current: resource.spec },
  });
  await arrival();
  return placesOf({
    problems: clusterProblemsOf(session.evaluation),
    pools: members.map(({ id }: any) => ({ name: id, problems: session.viewOf(id)?.problems })),
  });
}

module('check and the Dashboard give the same findings', (hooks) => {
  let hetzner: FakeHetzner;
  hooks.before(async () => void (hetzner = await startHetzner()));
  hooks.after(() => hetzner.close());

  const two = [pool('a', SERVERS), pool('b', WORKERS)];
  const owned = {
    name: 'a',
    namespace: 'fleet-default',
    ownerReferences: [{ kind: 'Cluster', name: 'blog' }],
  };
  const amazon = pool('c', { ...WORKERS, machineConfigRef: { kind: 'Amazonec2Config', name: 'ec2' } });
  const attached = [config('a', { placementGroup: '7001', volumes: ['9001'] })];

  test.each(
    'for',
    {
      'closed ports': [cluster('shop', two, RUNNING), [config('a', { firewalls: ['5002'] }), config('b')]],
      'pools that disagree': [
        cluster('shop', two, RUNNING),
        [config('a', { networks: ['4001'], usePrivateNetwork: true }), config('b', { serverType: 'cpx21' })],
      ],
      "a missing config, a shared one and another driver's workers": [
        cluster('shop', [pool('a', SERVERS), pool('b', SERVERS), amazon], RUNNING),
        [config('a', { metadata: owned })],
      ],
      'labels, cloud-init and a faulty node driver': [
        cluster('shop', [pool('a', { labels: { 'k8s.io/a': 'b' } })], RUNNING),
        [config('a', { userData: '#cloud-config\nhostname: a' })],
        nodeDriver({ name: 'nd-abcde' }),
      ],
      "a running cluster's controller": [
        cluster('shop', two, { ...EXTERNAL, ...RUNNING }),
        [config('a'), config('b')],
      ],
      "a new cluster's controller": [cluster('shop', [pool('a', SERVERS)], EXTERNAL), [config('a')]],
      "a running pool's group and volume": [cluster('shop', [pool('a', { quantity: 8 })], RUNNING), attached],
      "a new pool's group and volume": [cluster('shop', [pool('a', { quantity: 8 })]), attached],
    },
    async (assert, [resource, configs, driver = nodeDriver()]) => {
      const env = { HCLOUD_TOKEN: TOKEN, HCLOUD_ENDPOINT: hetzner.url };
      const { clusters } = await checkObjects([resource, ...configs, driver], [], env);
      const expected = await dashboardFindings(resource, configs, driver);
      assert.notDeepEqual(expected, []);
      assert.deepEqual(placesOf(clusters[0]), expected);
    },
  );
});
