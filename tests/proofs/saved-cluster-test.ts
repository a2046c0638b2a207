import { module } from 'qunit';
import { parse } from 'yaml';
import { ALL_CHOICES, baseSpec, CNIS, createCluster } from '../unit/recipe/support';
import { proofsOf } from './support/prove';
import { RANCHER_TYPES } from './support/rancher-types';

const EVERYTHING = { privateAddresses: true, controller: true, ingress: true };
const metadataOf = (name) => ({ name, namespace: 'fleet-default' });

/** The Cluster, then its machine configs, then the token's Secret if there is one. */
async function objectsOf(cni, choices, minor = 34) {
  const { spec, configs, secret } = await createCluster(
    baseSpec(cni, minor),
    choices,
    '#cloud-config\npackages: [jq]\n',
  );
  return [
    { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata: metadataOf('shop'), spec },
    ...configs.map((config, index) => ({
      apiVersion: 'rke-machine-config.cattle.io/v1',
      kind: 'HetznerConfig',
      metadata: metadataOf(spec.rkeConfig.machinePools[index].machineConfigRef.name),
      ...config,
    })),
    ...(secret ? [secret] : []),
  ];
}

module('what the page saves, on a real API server', (hooks) => {
  const prove = proofsOf(hooks);

  const create = (server, items, ...options) =>
    server.kubectl(
      ['create', '--validate=strict', '-f', '-', ...options],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    );

  for (const cni of CNIS) {
    prove(`is valid with ${cni}, whatever is chosen`, async (assert, server) => {
      const clusters = ALL_CHOICES.map((choices) => objectsOf(cni, choices));
      const items = (await Promise.all([...clusters, objectsOf(cni, EVERYTHING, 36)])).flat();
      const { status, stdout, stderr } = create(server, items, '--dry-run=server');
      assert.deepEqual([status, stderr, stdout.match(/ created /g)?.length], [0, '', items.length]);
    });
  }

  prove('is stored as it was sent', async (assert, server) => {
    const sent = await objectsOf('calico', EVERYTHING);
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
    const [, config] = await objectsOf('calico', EVERYTHING);
    assertRefused(assert, server, { ...config, network: '4001' }, /unknown field "network"/);
    assertRefused(assert, server, { ...config, networks: [4001] }, /networks\[0\].* must be of type string/);
  });

  prove(
    'would be refused with an unknown key in the cluster',
    async (assert, server) => {
      const [cluster] = await objectsOf('calico', EVERYTHING);
      cluster.spec.rkeConfig.machineSelectorFiles[0].fileSources[0].secret.items[0].mode = '0600';
      assertRefused(assert, server, cluster, /unknown field ".*items\[0\]\.mode"/);
    },
    [RANCHER_TYPES],
  );
});
