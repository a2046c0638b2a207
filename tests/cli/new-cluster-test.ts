import { module, test } from 'qunit';
import { firewall, network, TOKEN } from '../../sandbox/hetzner';
import { ALL_CHOICES, baseSpec, createCluster } from '../unit/recipe/support';
import { cli, output } from './support/command';
import { tempFolder } from './support/releases';
import { SHOP, withHetzner, written } from './support/written';

const EXISTING = ['--network', 'k8s-net', '--firewall', 'web-only'];
const TYPES = ['--control-plane-type', 'cx33', '--worker-type', 'cax21'];

/** The arguments that a shell gives to each `hcloud` in a report. */
async function hcloudCallsIn(stderr: string) {
  const script = `hcloud() { printf '%s|' "$@"; echo; }\n${stderr.match(/^hcloud .*/gm)!.join('\n')}`;
  return (await output('sh', ['-c', script], { cwd: tempFolder() })).trim().split('\n');
}

module('cluster', (hooks) => {
  const live = withHetzner(hooks);
  const shop = (...args: string[]) => written([...SHOP, ...args], live);

  test.each('writes what the form saves', ['calico', 'canal', 'k3s'], async (assert, cni) => {
    live.hetzner.project.firewalls.push(firewall(5100, 'closed', []));
    const { kubernetesVersion } = baseSpec(cni);
    for (const choices of ALL_CHOICES) {
      const form = await createCluster(baseSpec(cni, 34, { machineSelectorConfig: undefined }), choices);
      const { status, stderr, clusters, configs } = await shop(
        ...['--kubernetes-version', kubernetesVersion, '--network', '4001'],
        ...['--credential', form.spec.cloudCredentialSecretName],
        ...(cni === 'canal' ? ['--cni', cni] : []),
        ...(choices.privateAddresses ? ['--firewall', '5100'] : ['--public-addresses']),
        ...(choices.controller ? ['--cloud-controller'] : []),
        ...(choices.ingress ? ['--ingress'] : []),
      );
      assert.strictEqual(status, 0, stderr);
      const renamed = JSON.stringify(form.spec)
        .replace(/shop-hcloud-\w+/, 'shop-hcloud')
        .replace(/servers"/g, 'control-plane"')
        .replace('"machineGlobalConfig":{},', '');
      assert.deepEqual(clusters[0].spec, JSON.parse(renamed));
      assert.deepEqual(
        configs.map(({ apiVersion: _version, kind: _kind, metadata: _metadata, ...config }) => config),
        ['servers', 'workers'].map((id) => form.session.outcomeOf(id).changes),
      );
    }
  });

  test('only reads, prints no token, and passes check', async (assert) => {
    const { status, stdout, stderr } = await shop(...EXISTING, '--cloud-controller', '--ingress');
    assert.strictEqual(status, 0);
    assert.deepEqual([...new Set(live.hetzner.requests.map(({ method }) => method))], ['GET']);
    assert.false((stdout + stderr).includes(TOKEN));
    assert.false(stderr.includes('hcloud network'));
    const checked = await cli(['check', '-'], { ...live, input: stdout });
    assert.deepEqual([checked.status, checked.stdout.match(/warning.*/g)], [0, null]);
  });

  test('says how to create what is missing, and prints the same once that is done', async (assert) => {
    const before = await shop('--admin-addresses', '203.0.113.7');
    const labels = '--label|created-by=ui-driver-hetzner|--label|cluster=shop|';
    const rule = (port, sources, description) =>
      `firewall|add-rule|--direction|in|--protocol|tcp|--port|${port}|--source-ips|${sources}|--description|${description}|shop|`;
    assert.strictEqual(before.status, 1);
    assert.deepEqual(await hcloudCallsIn(before.stderr), [
      `network|create|--name|shop|${labels}--ip-range|10.4.0.0/16|`,
      'network|add-subnet|--type|cloud|--network-zone|eu-central|--ip-range|10.4.0.0/24|shop|',
      `firewall|create|--name|shop|${labels}`,
      rule(80, '0.0.0.0/0,::/0', 'HTTP'),
      rule(443, '0.0.0.0/0,::/0', 'HTTPS'),
      rule(22, '203.0.113.7/32', 'SSH'),
      rule(6443, '203.0.113.7/32', 'Kubernetes API'),
    ]);

    live.hetzner.project.networks.push(network(4100, 'shop', '10.4.0.0/16', 'eu-central'));
    live.hetzner.project.firewalls.push(firewall(5100, 'shop', []));
    const after = await shop();
    assert.deepEqual([after.status, after.stdout], [0, before.stdout]);
  });

  test('names stay text in the shell', async (assert) => {
    const name = `it's "$(echo x)" \`echo y\`; *`;
    const { stderr, configs } = await shop('--network', name, '--firewall', name);
    assert.deepEqual([configs[0].networks, configs[0].firewalls], [[name], [name]]);
    for (const call of await hcloudCallsIn(stderr)) assert.true(call.includes(`|${name}|`), call);
  });

  test('adds no firewall where one applies by label', async (assert) => {
    live.hetzner.project.firewalls.push(firewall(5100, 'by-label', [], 'cluster=shop'));
    const { status, configs } = await shop('--network', 'k8s-net');
    assert.deepEqual([status, configs[0].firewalls], [0, undefined]);
  });

  test('takes sizes, types and a namespace', async (assert) => {
    const sizes = ['--control-planes', '5', '--workers', '7', '--namespace', 'team'];
    const { objects, configs, clusters } = await shop(...EXISTING, ...TYPES, ...sizes);
    assert.deepEqual(
      objects.map(({ metadata }) => metadata.namespace),
      ['team', 'team', 'team'],
    );
    assert.deepEqual(
      configs.map(({ serverType }) => serverType),
      ['cx33', 'cax21'],
    );
    assert.deepEqual(
      clusters[0].spec.rkeConfig.machinePools.map(({ quantity }) => quantity),
      [5, 7],
    );
  });

  test('without workers, the control plane has every role', async (assert) => {
    const { status, configs, clusters } = await shop(...EXISTING, '--workers', '0', '--image', '900001');
    assert.deepEqual([status, configs.length, configs[0].imageId], [0, 1, '900001']);
    assert.true(clusters[0].spec.rkeConfig.machinePools[0].workerRole);
  });

  test('says why its output would not pass check', async (assert) => {
    const { status, stderr, clusters } = await shop(...EXISTING, '--worker-type', 'cpx21');
    assert.deepEqual([status, clusters.length], [1, 1]);
    assert.true(/^error: pool workers: serverType: .*\[type-retired\]$/m.test(stderr), stderr);
  });

  test('without a token it names what it needs, and then prints the same', async (assert) => {
    const refused = await cli([...SHOP, ...EXISTING]);
    assert.deepEqual([refused.status, refused.stdout], [2, '']);
    assert.true(
      /HCLOUD_TOKEN.*--control-plane-type, --worker-type, --image, --network-range\.$/m.test(refused.stderr),
    );

    const given = [...EXISTING, ...TYPES, '--image', 'debian-12', '--network-range', '10.0.0.0/16'];
    const offline = await cli([...SHOP, ...given]);
    assert.deepEqual([offline.status, offline.stdout], [0, (await shop(...given)).stdout]);
  });

  test('prints nothing while Hetzner cannot be read', async (assert) => {
    const { status, stdout } = await cli(SHOP, { env: { ...live.env, HCLOUD_TOKEN: 'x'.repeat(64) } });
    assert.deepEqual([status, stdout], [2, '']);
  });

  test.each('never offers to create a firewall named like an id', ['99', '+99'], async (assert, id) => {
    const { status, stderr } = await shop('--firewall', id);
    assert.strictEqual(status, 1);
    assert.true(stderr.includes('[firewall-gone]'), stderr);
    assert.false(stderr.includes('hcloud firewall create'), stderr);
  });

  test.each(
    'refuses',
    {
      'a token as an argument': [['--credential', TOKEN], /looks like an API token/],
      'half a version': [['--kubernetes-version', '1.34'], /Give it whole/],
      'an unknown location': [['--location', 'fsn9'], /It has .*fsn1/],
      'an unknown network id': [['--network', '99'], /no network 99/],
      'an unknown network id with a sign': [['--network', '+99'], /no network \+99/],
      'a range that the network lacks': [
        [...EXISTING, '--network-range', '10.9.0.0/16'],
        /has the range 10.0/,
      ],
      'a range that is none': [['--network-range', '10.0.0.0/16$(id)'], /no address or range/],
      'an option as a name': [['--network', '--ingress'], /Give a name/],
      'ingress alone': [['--ingress'], /needs --cloud-controller/],
      'a controller without charts': [
        ['--cloud-controller', '--kubernetes-version', 'v1.30.1+rke2r1'],
        /Needs Kubernetes 1.32/,
      ],
      'no control plane': [['--control-planes', '0'], /from 1/],
    } as Record<string, [string[], RegExp]>,
    async (assert, [args, reason]) => {
      const { status, stdout, stderr } = await shop(...args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.true(reason.test(stderr) && !stderr.includes(TOKEN), stderr);
    },
  );
});
