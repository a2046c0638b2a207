import { loadAll } from 'js-yaml';
import { module, test } from 'qunit';
import { addServer } from '../../sandbox/hetzner';
import { nodeDriver } from './support/clusters';
import { cli } from './support/command';
import { asKubectlList, template } from './support/fleet';
import { fileOf, inPool, inRke, set } from './support/plans';
import { checkJson, problemsIn } from './support/reports';
import { machineNameOf, provision } from './support/running';
import { addEtcdGroups, SHOP, withHetzner, written } from './support/written';

module('what check calls ok', (hooks) => {
  const live = withHetzner(hooks);
  const unprice = (name) =>
    (live.hetzner.project.server_types.find((type) => type.name === name).prices[0].price_monthly = null);

  test.each(
    'is not',
    {
      'a type and a location that nobody looked up': [
        'not-connected',
        () => fileOf((it) => Object.assign(it.work, { serverType: 'cx11', serverLocation: 'nowhere' })),
      ],
      'a template without a token': ['not-connected', () => asKubectlList([template('a')])],
      'a cluster whose prices failed': [
        'failed',
        () => live.hetzner.fail({ path: 'pricing', status: 403 }) ?? fileOf(),
      ],
      'a cluster with a price of null': ['price-unknown', () => unprice('cx23') ?? fileOf()],
      'cloud-init without the node driver': [
        'installation-unknown',
        () => fileOf((it) => (it.cp.userData = it.work.userData = '#!/bin/sh')),
      ],
      'a config without its cluster': ['cluster-not-given', () => fileOf((it) => delete it.cluster)],
      'a CNI whose values are in a file': [
        'values-not-given',
        () =>
          fileOf(
            inRke({
              machineSelectorFiles: [
                {
                  fileSources: [
                    {
                      secret: {
                        name: 'a',
                        items: [{ key: 'a', path: '/var/lib/rancher/rke2/server/manifests/calico.yaml' }],
                      },
                    },
                  ],
                },
              ],
            }),
          ),
      ],
    },
    async (assert, [reason, inputOf]) => {
      const [input, env] = [inputOf(), reason === 'not-connected' ? {} : live.env];
      const { status, stdout } = await cli(['check', '-'], { input, env });
      assert.deepEqual([status, /: ok$/m.test(stdout)], [0, false], stdout);
      const strict = await checkJson(input, ['--fail-on', 'unchecked'], env);
      const reasons = [...strict.clusters, ...strict.templates].flatMap(({ unchecked }) =>
        unchecked.map((each) => each.reason),
      );
      assert.deepEqual([strict.status, [...new Set(reasons)]], [1, [reason]]);
      assert.strictEqual(
        (await checkJson(input, ['--fail-on', 'unchecked', '--ignore', reason], env)).status,
        0,
      );
    },
  );

  test("takes Rancher's version where the Kubernetes version does not tell it", async (assert) => {
    const annotations = {
      privateCredentialFields: 'apiToken',
      'nodedriver.cattle.io/file-to-field-aliases': 'userData:userData',
    };
    const input = fileOf(
      (it) =>
        it.more.push(nodeDriver({ annotations })) &&
        (it.spec.kubernetesVersion = 'v1.32.5+rke2r1') &&
        (it.work.userData = '#!/bin/sh'),
    );
    const run = (...args) => checkJson(input, ['--fail-on', 'unchecked', ...args], live.env);
    assert.deepEqual((await run()).clusters[0].unchecked, [
      { pool: 'work', field: 'userData', reason: 'rancher-unknown' },
    ]);
    assert.strictEqual((await run('--rancher-version', '2.12')).status, 0);
    assert.deepEqual(
      problemsIn(await run('--rancher-version', '2.11')).map(({ code }) => code),
      ['user-data-alias'],
    );
  });

  test("knows a placement group's members by name and label", async (assert) => {
    const { project } = live.hetzner;
    const [group] = project.placement_groups;
    const grouped = set({ 'work.placementGroup': group.name, 'workPool.quantity': 6 });
    group.servers = [];
    const input = fileOf(grouped);
    provision(project, loadAll(input));
    const { stdout } = await cli(['check', '-'], { ...live, input });
    assert.strictEqual(stdout.match(/: ok$/gm)?.length, 3, stdout);
    group.servers = [0, 1, 2, 3, 4, 5].map(
      (index) =>
        addServer(project, { name: machineNameOf('shop', 'work', 10 + index), labels: { cluster: 'other' } })
          .id,
    );
    assert.deepEqual(
      problemsIn(await checkJson(input, [], live.env)).map(({ code }) => code),
      ['placement-full'],
    );
  });

  test('warns of a node label only where a load balancer would select by it', async (assert) => {
    const codesWith = async (labels) =>
      problemsIn(await checkJson(fileOf(inPool({ labels })), [], live.env)).map(({ code }) => code);
    assert.deepEqual(
      [await codesWith({ role: 'db' }), await codesWith({ lb: 'ingress' })],
      [[], ['label-not-on-servers']],
    );
  });

  test('gives a range of prices in order, even for swapped bounds', async (assert) => {
    const { clusters } = await checkJson(
      fileOf(inPool({ autoscalingMinSize: 5, autoscalingMaxSize: 2 })),
      [],
      live.env,
    );
    assert.propContains(clusters[0].price, { min: 28, max: 44.8 });
  });

  test('`cluster` does not take a dearer type for the cheapest', async (assert) => {
    unprice('cx23');
    const { status, stdout, stderr } = await cli(SHOP, live);
    assert.deepEqual([status, stdout, stderr.includes('no price for cx23')], [2, '', true]);
  });

  test.each(
    "finds a fault in `cluster`'s output",
    {
      'without public addresses': [
        (each) => Object.assign(each, { disablePublic: true, firewalls: [] }),
        'private-no-way-out',
      ],
      'with a pool that lacks the address script': [
        (each, index) => index && delete each.userData,
        'firewall-blocks-nodes',
      ],
    },
    async (assert, [edit, code]) => {
      addEtcdGroups(live.hetzner, 'shop');
      const { objects, configs } = await written(
        [...SHOP, '--network', 'k8s-net', '--firewall', 'web-only', '--cloud-controller'],
        live,
      );
      configs.forEach(edit);
      const result = await checkJson(JSON.stringify(objects), [], live.env);
      const errors = problemsIn(result).filter(({ severity }) => severity === 'error');
      assert.deepEqual([...new Set(errors.map((each) => each.code))], [code]);
      assert.false(result.stdout.includes('networking.enabled'));
    },
  );
});
