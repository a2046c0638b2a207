import { module, test } from 'qunit';
import { Accounts } from '../../core/session/accounts';
import { ClusterSession } from '../../core/session/cluster-session';
import { clusterProblemsOf } from '../../core/view/cluster-view';
import { storedClusterOf } from '../../dashboard/pkg/hetzner/host/resources';
import { schemaOf } from '../../sandbox/driver';
import { startHetzner, TOKEN, type FakeHetzner } from '../../sandbox/hetzner';
import { formOf, surroundingsOf } from '../unit/support/cluster';
import { arrival, Hetzner, OURS } from '../unit/support/hetzner';
import { checkObjects, cluster, config, nodeDriver, placesOf, pool } from './support/clusters';

const RUNNING = { status: { ready: true } };
const NEW = { status: { ready: false } };
const SERVERS = { quantity: 3, workerRole: false };
const WORKERS = { quantity: 2, etcdRole: false, controlPlaneRole: false };
const CONTROLLER = 'kind: HelmChart\nspec: { chart: hcloud-cloud-controller-manager, version: 1.20.0 }';
const EXTERNAL = {
  rkeConfig: { additionalManifest: CONTROLLER, machineGlobalConfig: { 'cloud-provider-name': 'external' } },
};

/** The cluster's page. A cluster without nodes is being created. */
async function dashboardFindings(resource: any, configs: any[], driver: any) {
  const readings = resource.spec.rkeConfig.machinePools.map(({ machineConfigRef: { name } }: any) => {
    const value = configs.find(({ metadata }) => metadata.name === name);
    return [name, value ? { value } : { cause: 'missing' }];
  });
  const cluster = { ...resource, spec: { ...resource.spec, cloudCredentialSecretName: OURS } };
  const page = storedClusterOf({ cluster, configs: new Map(readings) }, schemaOf('5.0.2'));
  const stored = resource.status.ready ? page : undefined;
  const surroundings = surroundingsOf({
    accounts: new Accounts(new Hetzner().transport),
    installation: { nodeDriver: driver },
  });
  const session = new ClusterSession(surroundings, stored, { base: stored, page });
  // Without a recipe, the page saves just what the file holds.
  session.hold({ ...session.draft, recipe: undefined });
  await arrival();
  return placesOf({
    problems: clusterProblemsOf(session.plan),
    pools: session.plan.outcomes.map(({ member }) => ({
      name: member.current.pool?.name,
      problems: formOf(session, member.id).view.problems,
    })),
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
      "a new cluster's controller": [
        cluster('shop', [pool('a', SERVERS)], { ...EXTERNAL, ...NEW }),
        [config('a')],
      ],
      "a running pool's group and volume": [cluster('shop', [pool('a', { quantity: 8 })], RUNNING), attached],
      "a new pool's group and volume": [cluster('shop', [pool('a', { quantity: 8 })], NEW), attached],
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
