import { module, test } from 'qunit';
import { startHetzner, TOKEN } from '../../sandbox/hetzner';
import { cluster, codesOf, config, placesOf, pool } from './support/clusters';
import { cli } from './support/command';
import { asYaml, SECRET } from './support/fleet';
import { checkJson, errorsOf } from './support/reports';

const resource = (address: string, values: object, mode = 'managed') => ({
  address,
  mode,
  type: address.split('.').at(-2),
  values,
});

const nodeTemplate = (name: string, block: object) =>
  resource(`rancher2_node_template.${name}`, {
    name,
    hetzner_config: [{ api_token: SECRET, image: 'ubuntu-24.04', server_type: 'cx23', ...block }],
  });

const state = (root_module: object) => JSON.stringify({ format_version: '1.0', values: { root_module } });

const plan = (...changes: [{ address: string }, object][]) =>
  JSON.stringify({
    format_version: '1.2',
    planned_values: { root_module: { resources: changes.map(([each]) => each) } },
    resource_changes: changes.map(([{ address }, after_unknown]) => ({ address, change: { after_unknown } })),
  });

const OPEN_NETWORK = plan([
  nodeTemplate('web', { use_private_network: true, server_type: 'cx0' }),
  { id: true, labels: true, hetzner_config: [{ networks: true }] },
]);

module("Terraform's JSON", () => {
  test('a node template gives the flags that the provider stores', async (assert) => {
    const block = { networks: 'a, b', volumes: '', use_private_network: true, server_labels: { a: 'b' } };
    const { templates, stderr } = await checkJson(state({ resources: [nodeTemplate('web', block)] }));
    assert.propContains(templates[0], {
      name: 'web',
      kind: 'NodeTemplate',
      address: 'rancher2_node_template.web',
    });
    assert.deepEqual(templates[0].flags, [
      '--hetzner-api-token=********',
      '--hetzner-image=ubuntu-24.04',
      '--hetzner-networks=a',
      '--hetzner-networks= b',
      '--hetzner-server-location=nbg1',
      '--hetzner-server-type=cx23',
      '--hetzner-use-private-network',
    ]);
    assert.true(stderr.includes('server_labels never reach the servers'), stderr);
    assert.false(stderr.includes('/v3'), stderr);
  });

  test('manifests are read in every module, and data sources are not', async (assert) => {
    const yaml_body = asYaml({
      ...config('a', { userDataFromFile: false }),
      metadata: { name: 'a', namespace: 'x' },
    });
    const inner = resource('module.b.kubectl_manifest.a', { yaml_body, override_namespace: 'fleet-default' });
    const { clusters, templates, stderr } = await checkJson(
      state({
        resources: [
          resource('kubernetes_manifest.shop', { manifest: cluster('shop', [pool('a')]) }),
          resource('data.kubernetes_manifest.b', { manifest: config('b') }, 'data'),
          resource('hcloud_network.net', { name: 'net' }),
        ],
        child_modules: [{ child_modules: [{ resources: [inner] }] }],
      }),
    );
    assert.deepEqual(placesOf(clusters[0]), ['error pool-cannot-join a.userDataFromFile']);
    assert.deepEqual(
      templates.map(({ id }: any) => id),
      ['fleet-default:a'],
    );
    assert.true(stderr.includes('Skipped 1 object of other kinds.'), stderr);
  });

  test("a plan's open value is named and not blamed, and the rest is judged", async (assert) => {
    const hetzner = await startHetzner();
    const env = { HCLOUD_TOKEN: TOKEN, HCLOUD_ENDPOINT: hetzner.url };
    const result = await checkJson(OPEN_NETWORK, [], env).finally(() => hetzner.close());
    assert.deepEqual(errorsOf(result), { web: ['type-unknown serverType'] });
    assert.deepEqual(result.unknown, [
      { file: '-', address: 'rancher2_node_template.web', values: ['hetznerConfig.networks'], checked: true },
    ]);
    assert.true(
      result.stderr.includes('hetznerConfig.networks will only be known after apply'),
      result.stderr,
    );
  });

  test('open values in manifests bring no error, and no "ok"', async (assert) => {
    const shop = cluster('shop', [pool('a')], { spec: { cloudCredentialSecretName: undefined } });
    const input = plan(
      [
        resource('kubernetes_manifest.shop', { manifest: shop }),
        { manifest: { spec: { cloudCredentialSecretName: true } } },
      ],
      [
        resource('kubernetes_manifest.a', { manifest: config('a', { firewalls: [null] }) }),
        { manifest: { firewalls: [true] } },
      ],
      [
        resource('kubernetes_manifest.blog', { manifest: cluster('blog', [pool('b')]) }),
        { manifest: { spec: { kubernetesVersion: true } } },
      ],
      [resource('kubectl_manifest.c', {}), { yaml_body: true }],
    );
    const { status, clusters, templates, unknown } = await checkJson(input);
    assert.deepEqual([status, clusters.map(placesOf), templates.map(codesOf)], [0, [[]], [[]]]);
    assert.deepEqual(
      unknown.map(({ checked }: any) => checked),
      [true, true, false, false],
    );
    assert.false(/\bok\b/.test((await cli(['check', '-'], { input })).stdout));
  });

  test.each(
    'is refused',
    {
      'as a plan with open values, by migrate': ['migrate', OPEN_NETWORK, 'Give the state'],
      'as a raw state file': ['check', '{"version":4,"terraform_version":"1.9.0"}', 'terraform show -json'],
      'as a failed plan': [
        'check',
        '{"format_version":"1.2","planned_values":{},"errored":true}',
        'plan failed',
      ],
    },
    async (assert, [command, input, message]) => {
      const { status, stderr } = await cli([command!, '-'], { input });
      assert.deepEqual([status, stderr.includes(message!)], [2, true], stderr);
    },
  );
});
