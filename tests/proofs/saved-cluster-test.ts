import { module } from 'qunit';
import { parse } from 'yaml';
import { EVERYTHING, openNewCluster, VARIANTS } from '../unit/recipe/support';
import { proofsOf } from './support/prove';
import { RANCHER_TYPES } from './support/rancher-types';

const metadataOf = (name) => ({ name, namespace: 'fleet-default' });

/** The Cluster, then its machine configs, then its Secrets. */
async function objectsOf(variant = { choices: EVERYTHING }) {
  const { spec, configs, secrets } = await openNewCluster(variant);
  return [
    { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata: metadataOf('shop'), spec },
    ...configs.map((config, index) => ({
      apiVersion: 'rke-machine-config.cattle.io/v1',
      kind: 'HetznerConfig',
      metadata: metadataOf(spec.rkeConfig.machinePools[index].machineConfigRef.name),
      ...config,
    })),
    ...Object.values(secrets),
  ];
}

module('what the page saves, on a real API server', (hooks) => {
  const prove = proofsOf(hooks);

  const create = (server, items, ...options) =>
    server.kubectl(
      ['create', '--validate=strict', '-f', '-', ...options],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    );

  prove('is valid for each distribution, CNI, Rancher and choice', async (assert, server) => {
    const items = (await Promise.all(Object.values(VARIANTS).map(objectsOf))).flat();
    const { status, stdout, stderr } = create(server, items, '--dry-run=server');
    assert.deepEqual([status, stderr, stdout.match(/ created /g)?.length], [0, '', items.length]);
  });

  prove('is stored as it was sent', async (assert, server) => {
    const sent = await objectsOf();
    assert.strictEqual(create(server, sent).stderr, '');
    const kinds = 'clusters.provisioning.cattle.io,hetznerconfigs,secrets';
    const { items } = JSON.parse(server.kubectl(['get', kinds, '-n', 'fleet-default', '-o', 'json']).stdout);
    for (const index of [0, 1, 2]) assert.propContains(items[index], sent[index]);

    // On the nodes, the Secret's text is itself applied as a manifest.
    const delivered = parse(Buffer.from(items[3].data.manifest, 'base64').toString());
    assert.strictEqual(create(server, [delivered]).stdout, 'secret/hcloud created\n');
  });

  function assertRefused(assert, server, object, reason) {
    const { status, stderr } = create(server, [object], '--dry-run=server');
    assert.true(status === 1 && reason.test(stderr), stderr);
  }

  prove('would be refused with an unknown key or a wrong type in a config', async (assert, server) => {
    const [, config] = await objectsOf();
    assertRefused(assert, server, { ...config, network: '4001' }, /unknown field "network"/);
    assertRefused(assert, server, { ...config, networks: [4001] }, /networks\[0\].* must be of type string/);
  });

  prove(
    'would be refused with an unknown key in the cluster',
    async (assert, server) => {
      const [cluster] = await objectsOf();
      cluster.spec.rkeConfig.machineSelectorFiles[0].fileSources[0].secret.items[0].mode = '0600';
      assertRefused(assert, server, cluster, /unknown field ".*items\[0\]\.mode"/);
    },
    [RANCHER_TYPES],
  );
});
