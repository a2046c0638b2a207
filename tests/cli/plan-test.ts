import { loadAll } from 'js-yaml';
import { module, test } from 'qunit';
import { cli } from './support/command';
import { asKubectlList, template } from './support/fleet';
import { autoscaled, etcd, fileOf, planFiles, planJson, set, version } from './support/plans';
import { tempFolder, writeFiles } from './support/releases';
import { provision } from './support/running';
import { withHetzner } from './support/written';

module('plan', (hooks) => {
  const live = withHetzner(hooks);

  test('--ignore admits a deliberate change, and no other', async (assert) => {
    const next = fileOf((it) => etcd(1)(it) && version('v1.32.9+rke2r1')(it));
    const statusWith = async (codes) => (await planFiles(fileOf(), next, ['--ignore', codes])).status;
    assert.deepEqual(
      [await statusWith('etcd-quorum'), await statusWith('etcd-quorum,version-downgrade')],
      [1, 0],
    );
  });

  test("comments, order and what Rancher's webhook adds are no change", async (assert) => {
    const taints = [
      { key: 'a', effect: 'NoSchedule' },
      { key: 'b', effect: 'NoExecute' },
    ];
    const documents = ['kind: Namespace\nmetadata: {name: a}\n', 'kind: Namespace\nmetadata: {name: b}\n'];
    const old = fileOf((it) => {
      it.workPool.taints = taints;
      it.cluster.status = { ready: true };
      it.cluster.metadata.annotations = {
        'field.cattle.io/creatorId': 'u-1',
        'meta.helm.sh/release-name': 'a',
      };
      it.spec.clusterAgentDeploymentCustomization = {
        schedulingCustomization: { priorityClass: { value: 1000 } },
      };
      const path = '/etc/rancher/rke2/config/rancher-psact.yaml';
      Object.assign(it.rkeConfig, {
        additionalManifest: documents.join('---\n'),
        machineGlobalConfig: { 'kube-apiserver-arg': [`admission-control-config-file=${path}`] },
        machineSelectorFiles: [{ fileSources: [{ secret: { name: 'psact', items: [{ key: 'a', path }] } }] }],
      });
    });
    const next = fileOf((it) => {
      it.workPool.taints = taints.toReversed();
      it.rkeConfig.additionalManifest = `# Ours\n${documents.toReversed().join('---\n')}`;
    });
    assert.propContains(await planFiles(old, `# A comment\n${next}`), { status: 0, stdout: 'No changes.\n' });
  });

  test.each(
    'an edit of additionalManifest is a change',
    {
      'in a broken document': 'kind: Namespace\nmetadata: {name: NAME\n',
      'in a broken document that is indented': '  kind: Namespace\n  metadata: {name: NAME\n',
      'in broken JSON': '{"kind": "Namespace", "metadata": {"name": "NAME"}\n',
      'in a document without a kind': 'metadata: {name: NAME}\n',
    },
    async (assert, document) => {
      const fileWith = (name) =>
        fileOf(set({ 'rkeConfig.additionalManifest': document.replace('NAME', name) }));
      const { clusters } = await planJson(fileWith('a'), fileWith('b'));
      assert.deepEqual(clusters[0]?.inPlace, ['spec.rkeConfig.additionalManifest']);
    },
  );

  test.each(
    'an edit in Git is a change',
    [
      ['cluster.metadata.annotations', { team: 'shop' }, 'metadata.annotations.team'],
      [
        'spec.clusterAgentDeploymentCustomization',
        { schedulingCustomization: { priorityClass: { value: 1000 } } },
        'spec.clusterAgentDeploymentCustomization.schedulingCustomization.priorityClass.value',
      ],
    ],
    async (assert, [path, value, reported]) => {
      const sides = [fileOf(), fileOf(set({ [path]: value }))];
      for (const [old, next] of [sides, sides.toReversed()])
        assert.deepEqual((await planJson(old, next)).clusters[0]?.inPlace, [reported]);
    },
  );

  test('a setting that is switched off or removed is a change', async (assert) => {
    const old = fileOf((it) =>
      Object.assign(it.rkeConfig, { etcd: { snapshotRetention: 9 }, chartValues: { x: { a: true } } }),
    );
    const { clusters } = await planJson(
      old,
      fileOf((it) => (it.rkeConfig.chartValues = { x: { a: false, b: 0 } })),
    );
    assert.deepEqual(
      clusters[0].inPlace.sort(),
      ['chartValues.x.a', 'chartValues.x.b', 'etcd.snapshotRetention'].map((key) => `spec.rkeConfig.${key}`),
    );
  });

  test('gives the prices before and after, by pool and in all', async (assert) => {
    const next = fileOf((it) => autoscaled(4)(it) && (it.work.serverType = 'cx33'));
    const { price, clusters } = await planJson(fileOf(), next, [], live.env);
    const span = (min, max = min) => ({ min, max });
    assert.deepEqual(price, {
      currency: 'EUR',
      before: span(28),
      after: span(25.4, 51.2),
      difference: span(-2.6, 23.2),
    });
    assert.deepEqual(clusters[0].pools[0].price.after, span(8.6, 34.4));
    assert.true(
      (await planFiles(fileOf(), next, [], live.env)).stdout.includes(
        '28.00 -> 25.40 to 51.20 EUR a month (-2.60 to +23.20)',
      ),
    );
  });

  test('gives no difference of which a part is unknown', async (assert) => {
    const { price, status, codes } = await planJson(
      fileOf((it) => (it.work.serverType = 'cx11')),
      fileOf(),
      [],
      live.env,
    );
    assert.deepEqual([price, status, codes], [null, 0, []]);
  });

  test('tells when new nodes leave a load balancer, and when they will fail on an old fault', async (assert) => {
    const broken = (labels) =>
      fileOf((it) => Object.assign(it.work, { serverLabel: labels, serverType: 'cpx21' }));
    const { codes, status, clusters } = await planJson(broken(['lb=ingress']), broken([]), [], live.env);
    assert.deepEqual([codes, status, clusters[0].pools[0].hasOlderError], [['load-balancer-lost'], 0, true]);
  });

  test('lets a running pool grow in its placement group, until that is full', async (assert) => {
    const sized = (quantity) =>
      set({ 'work.placementGroup': 'control-plane', 'workPool.quantity': quantity });
    live.hetzner.project.placement_groups[0].servers = [];
    provision(live.hetzner.project, loadAll(fileOf(sized(6))));
    const planTo = (quantity) =>
      planJson(fileOf(sized(6)), fileOf(sized(quantity)), ['--fail-on', 'unchecked'], live.env);
    assert.propContains(await planTo(8), { status: 0 });
    assert.deepEqual((await planTo(11)).codes, ['placement-too-small']);
  });

  test('compares templates, and configs without their cluster', async (assert) => {
    const side = (change) =>
      `${asKubectlList([template('web', change)])}${fileOf((it) => Object.assign(it.work, change) && delete it.cluster)}`;
    const { stdout, status } = await planFiles(side({}), side({ serverLabel: [''] }));
    assert.strictEqual(status, 1);
    assert.true(
      /template web .*: changed\n.*created from now on[^]*machine config work .*\n.*replaces the nodes of any pool/.test(
        stdout,
      ),
      stdout,
    );
  });

  test('does not say "No changes" of a pool whose config only one side has', async (assert) => {
    const alone = fileOf((it) => delete it.cp && delete it.work);
    const { stdout } = await planFiles(alone, fileOf());
    assert.true(stdout.includes('config-not-given') && !stdout.includes('No changes'), stdout);
  });

  test('a cluster that gets its first Hetzner pool is not new, and keeps its version', async (assert) => {
    const elsewhere = (it) => {
      for (const each of it.rkeConfig.machinePools) each.machineConfigRef.kind = 'Amazonec2Config';
    };
    const { clusters, codes } = await planJson(fileOf(elsewhere), fileOf(version('v1.32.9+rke2r1')));
    assert.deepEqual([clusters[0].action, codes], ['update', ['version-downgrade']]);
  });

  test.each(
    'takes as its sides',
    {
      'a folder and standard input': [['full', '-'], 0, /^No changes/],
      'an empty folder, for a first cluster': [['empty', 'full'], 0, /shop.*: created/],
      '/dev/null, for the last one': [['full', '/dev/null'], 1, /cluster-deleted/],
      'no two empty ones': [['empty', '/dev/null'], 2, /Neither/],
      'no empty file': [['blank.yaml', 'full'], 2, /it is empty/],
      'no path that is not there': [['nowhere', 'full'], 2, /no such file/],
      'no two pipes': [['-', '-'], 2, /Only one side/],
      'no single page of a list': [['page.yaml', 'full'], 2, /one page/],
      'one cluster of many': [['full', 'two', '--only', 'store'], 0, /^cluster store.*: created/],
    },
    async (assert, [args, status, pattern]) => {
      const store = fileOf((it) => (it.cluster.metadata.name = 'store'));
      const cwd = writeFiles(tempFolder(), {
        'full/shop.yaml': fileOf(),
        'two/store.yaml': store,
        'empty/README.md': '',
        'blank.yaml': '',
        'page.yaml': 'kind: List\nitems: []\nmetadata: {continue: x}',
      });
      const result = await cli(['plan', ...args], { cwd, input: fileOf() });
      assert.deepEqual(
        [result.status, pattern.test(result.stdout + result.stderr)],
        [status, true],
        result.stdout + result.stderr,
      );
    },
  );
});
