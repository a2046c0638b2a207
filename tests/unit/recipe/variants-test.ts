import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { choicesOf } from '../../../core/recipe/recipe';
import { OTHER_TOKEN } from '../../../sandbox/hetzner';
import { baseSpec, EVERYTHING, openNewCluster, VARIANTS } from './support';

module('a new cluster, for each distribution, CNI, Rancher and choice,', () => {
  test.each(
    'has no finding but the lack of a firewall, and leads back to its choices',
    VARIANTS,
    async (assert, variant) => {
      const { firewall, spread, ...shown } = variant.choices;
      const { codes, spec, configs, made } = await openNewCluster(variant);
      assert.deepEqual(codes, firewall ? [] : ['firewall-none']);
      assert.deepEqual(choicesOf(spec, configs), shown);
      assert.deepEqual(
        ['network', 'firewall', 'placement_group'].map((kind) => kind in made),
        [shown.privateAddresses, firewall, spread],
      );
    },
  );

  test.each('has the token only in its Secret', VARIANTS, async (assert, variant) => {
    const { spec, configs, secrets } = await openNewCluster(variant);
    const { token: secret, ...others } = secrets;
    assert.false(JSON.stringify([spec, configs, others]).includes(OTHER_TOKEN));
    assert.strictEqual(Boolean(secret), variant.choices.controller);
    if (!secret) return;

    const { name, items } = spec.rkeConfig.machineSelectorFiles[0].fileSources[0].secret;
    assert.strictEqual(name, secret.metadata.name);
    assert.true(
      items[0].path.startsWith(`/var/lib/rancher/${variant.cni === 'k3s' ? 'k3s' : 'rke2'}/server/`),
    );
    assert.deepEqual(load(secret.stringData[items[0].key]).stringData, {
      token: OTHER_TOKEN,
      ...(variant.choices.privateAddresses && { network: 'shop' }),
    });
  });

  test.each('does not depend on what was chosen before', VARIANTS, async (assert, variant) => {
    const expected = (await openNewCluster(variant)).session.plan.writes;
    const otherBase = baseSpec(variant.cni === 'k3s' ? 'canal' : 'k3s', 33);
    const detours = {
      name: [{ name: 'blog' }, (page) => page.change({ name: 'shop' })],
      version: [{ base: otherBase }, (page) => page.change({ spec: variant.base })],
      ...Object.fromEntries(
        Object.entries(variant.choices).map(([key, value]) => [
          key,
          [{ choices: { ...variant.choices, [key]: !value } }, (page) => page.session.choose(key, value)],
        ]),
      ),
    };
    for (const [title, [start, correct]] of Object.entries(detours)) {
      const page = await openNewCluster({ ...variant, ...start });
      void page.session.plan;
      correct(page);
      assert.deepEqual(page.session.plan.writes, expected, title);
    }
  });
});

module('a new cluster', () => {
  test.each(
    'is private, firewalled, spread and drained by default',
    ['2.10.12', '2.11.3', '2.12.0', '2.15.0'],
    async (assert, version) => {
      const { session, spec, configs, secrets } = await openNewCluster({ rancherVersion: `v${version}` });
      const hasCloudInit = version >= '2.12';
      assert.deepEqual(
        session.plan.writes.map(({ kind, action }) => `${action} ${kind}`),
        [
          ...Array(3).fill('provide hetzner'),
          ...Array(2).fill('create config'),
          ...(hasCloudInit ? ['create cluster'] : ['create secret', 'create cluster', 'adopt secret']),
        ],
      );
      assert.deepEqual(
        configs.map(({ networks, firewalls, placementGroup }) => [networks, firewalls, placementGroup]),
        [
          [['shop'], ['shop'], 'shop-etcd'],
          [['shop'], ['shop'], undefined],
        ],
      );
      const scripts = hasCloudInit
        ? configs.map(({ userData }) => userData)
        : [secrets.address.stringData.script];
      for (const script of scripts)
        assert.true(script.includes('range=10.0.0.0/16 distribution=rke2'), script);
      if (!hasCloudInit) assert.false(configs.some(({ userData }) => userData));

      const { machinePools, upgradeStrategy } = spec.rkeConfig;
      assert.deepEqual(
        machinePools.map(({ drainBeforeDelete }) => drainBeforeDelete),
        [true, true],
      );
      assert.propContains(upgradeStrategy, {
        controlPlaneDrainOptions: { enabled: true },
        workerDrainOptions: { enabled: true },
      });
      assert.deepEqual([session.summary.blockers, session.summary.doubts], [[], []]);
    },
  );

  test('has its network and load balancer in the zone of its final location', async (assert) => {
    const page = await openNewCluster({ choices: EVERYTHING });
    page.editPools('serverLocation', 'ash');
    assert.deepEqual([page.made.network.subnets[0].network_zone, page.codes], ['us-east', []]);
    assert.false(JSON.stringify(page.spec).includes('fsn1'));
  });

  test('opens the web ports exactly while ingress has no load balancer', async (assert) => {
    const page = await openNewCluster({ choices: EVERYTHING });
    const ports = () => page.made.firewall.rules.map(({ port }) => port);
    assert.deepEqual(ports(), []);
    page.session.choose('ingress', false);
    assert.deepEqual(ports(), ['80', '443']);
    page.session.reviseRecipe({ administrators: '203.0.113.7' });
    assert.deepEqual(ports(), ['80', '443', '22', '6443']);
    page.session.choose('privateAddresses', false);
    assert.deepEqual(
      Object.keys(page.made),
      ['placement_group'],
      'a firewall would keep public nodes from joining',
    );
  });

  test('asks before it goes without a firewall', async (assert) => {
    const { session } = await openNewCluster({ choices: { firewall: false } });
    assert.true(/no firewall/i.test(session.summary.doubts.join()), JSON.stringify(session.summary));
  });

  test('counts its load balancer in the price', async (assert) => {
    const [without, within] = await Promise.all(
      [{}, EVERYTHING].map((choices) => openNewCluster({ choices })),
    );
    assert.deepEqual([without.session.plan.cost.min, within.session.plan.cost.min], [28, 34]);
  });

  test('says when its load balancer has no ingress controller behind it', async (assert) => {
    const base = baseSpec('calico', 34, { machineGlobalConfig: { disable: ['rke2-ingress-nginx'] } });
    assert.deepEqual((await openNewCluster({ base, choices: EVERYTHING })).codes, ['ingress-missing']);
  });

  test("lets Cilium's operator run beside etcd where its chart does not", async (assert) => {
    const base = { ...baseSpec('cilium'), kubernetesVersion: 'v1.34.1+rke2r1' };
    const { spec, codes } = await openNewCluster({ base });
    assert.deepEqual(
      [spec.rkeConfig.chartValues['rke2-cilium'].operator, codes],
      [{ tolerations: [{ operator: 'Exists' }] }, []],
    );
  });
});
