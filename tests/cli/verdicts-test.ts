import { loadAll } from 'js-yaml';
import { module, test } from 'qunit';
import { addServer } from '../../sandbox/hetzner';
import { config, nodeDriver } from './support/clusters';
import { cli } from './support/command';
import { asKubectlList, template } from './support/fleet';
import { fileOf, planFiles, set } from './support/plans';
import { checkJson } from './support/reports';
import { machineNameOf, provision } from './support/running';
import { addEtcdGroups, SHOP, withHetzner, written } from './support/written';

const problemsIn = ({ clusters }) =>
  clusters.flatMap((each) => [each, ...each.pools]).flatMap(({ problems }) => problems);
const rename = (object, from, to) => (object[to] = object[from]) && delete object[from];
const inPool = (change) => (it) => Object.assign(it.workPool, change);
const inRke = (change) => (it) => Object.assign(it.rkeConfig, change);

module('check on everyday slips', () => {
  test.each(
    'finds',
    {
      quantitiy: [
        (it) => rename(it.workPool, 'quantity', 'quantitiy'),
        'error key-unknown',
        /machinePools\[work\].quantitiy.*Write quantity/,
      ],
      taint: [inPool({ taint: [{ key: 'a', effect: 'NoSchedule' }] }), 'error key-unknown', /Write taints/],
      replicas: [inPool({ replicas: 4 }), 'error key-unknown', /Write quantity/],
      'a role without its ending': [inPool({ etcd: true }), 'error key-unknown', /Write etcdRole/],
      "a config's key in a pool": [inPool({ serverType: 'cx33' }), 'error key-unknown', /machine config/],
      'maxSurge too high': [
        inPool({ maxSurge: 2 }),
        'error key-unknown',
        /under spec.rkeConfig.machinePools.rollingUpdate/,
      ],
      'etcd too high': [
        (it) => (it.spec.etcd = { snapshotRetention: 9 }),
        'error key-unknown',
        /Move it under spec.rkeConfig\./,
      ],
      'etcd too low': [
        inRke({ machineGlobalConfig: { etcd: { snapshotRetention: 9 } } }),
        'error key-unknown',
        /Move it under spec.rkeConfig\./,
      ],
      'cni too high': [inRke({ cni: 'cilium' }), 'error key-unknown', /machineGlobalConfig/],
      'machinePool, which would hide the cluster': [
        (it) => rename(it.rkeConfig, 'machinePools', 'machinePool'),
        'error key-unknown',
        /Write machinePools/,
      ],
      rkeconfig: [(it) => rename(it.spec, 'rkeConfig', 'rkeconfig'), 'error key-unknown', /Write rkeConfig/],
      'a misspelt setting': [
        inRke({ machineGlobalConfig: { kubelet_args: ['a=b'] } }),
        'error key-unknown',
        /Write kubelet-arg/,
      ],
      "a mirror's endpoints": [
        inRke({ registries: { mirrors: { 'a.io': { endpoints: ['https://b'] } } } }),
        'error key-unknown',
        /Write endpoint\./,
      ],
      "a newer Rancher's field": [
        inPool({ failureDomain: 'a' }),
        'warning key-unknown',
        /Unless your Rancher is newer/,
      ],
      'a wrong indent in the additional manifest': [
        inRke({
          additionalManifest: 'kind: Namespace\nmetadata: {name: a}\n---\nkind: Namespace\n  name: b: c\n',
        }),
        'warning value-invalid',
        /additionalManifest.*not valid YAML, from its line 3 on/,
      ],
      NoSchedul: [
        inPool({ taints: [{ key: 'a', effect: 'NoSchedul' }] }),
        'error value-invalid',
        /Write NoSchedule/,
      ],
      'a taint without an effect': [
        inPool({ taints: [{ key: 'a' }] }),
        'error value-invalid',
        /has no effect/,
      ],
      cillium: [inRke({ machineGlobalConfig: { cni: 'cillium' } }), 'error value-invalid', /Write cilium/],
      nginx: [
        inRke({ machineGlobalConfig: { 'ingress-controller': 'nginx' } }),
        'error value-invalid',
        /Write ingress-nginx/,
      ],
      'a duration without its unit': [inPool({ unhealthyNodeTimeout: '300' }), 'error value-invalid', /300s/],
      'a short cron line': [
        inRke({ etcd: { snapshotScheduleCron: '0 5 * *' } }),
        'error value-invalid',
        /snapshotScheduleCron/,
      ],
      "capitals in a pool's name": [inPool({ name: 'Work_1' }), 'error pool-invalid', /lower-case/],
      "a config's misspelt key": [
        (it) => (it.work.serverLabels = ['a=b']),
        'error flag-unknown',
        /Write serverLabel\./,
      ],
      'two configs of one name': [
        (it) => it.more.push(config('work', { serverType: 'cx33' })),
        'error object-repeated',
        /HetznerConfig work/,
      ],
      'a minimum over the maximum': [
        inPool({ autoscalingMinSize: 5, autoscalingMaxSize: 2 }),
        'error autoscaler-bounds',
        /at least 5 nodes but at most 2/,
      ],
      'a minimum alone': [inPool({ autoscalingMinSize: 1 }), 'error autoscaler-bounds', /only one of/],
      'two etcd nodes': [(it) => (it.cpPool.quantity = 2), 'warning etcd-even', /Use 3/],
      '300 nodes on one network': [
        set({ 'work.networks': ['a'], 'cp.networks': ['a'], 'workPool.quantity': 300 }),
        'error network-too-small',
        /303/,
      ],
      'a placeholder in the Cluster': [
        (it) => (it.spec.agentEnvVars = [{ name: 'A', value: 'REDACTED' }]),
        'error placeholder-left',
        /spec.agentEnvVars.value/,
      ],
    },
    async (assert, [slip, expected, pattern]) => {
      const result = await checkJson(fileOf(slip));
      const found = problemsIn(result).find(({ severity, code }) => `${severity} ${code}` === expected);
      assert.true(pattern.test(found?.message), result.stdout);
      assert.strictEqual(result.status, expected.startsWith('error') ? 1 : 0);
    },
  );
});

module('a manifest that Kubernetes would not recognise', () => {
  const withDriver = (edit = (_) => {}) =>
    fileOf((it) => {
      it.more.push((it.driver = nodeDriver()));
      edit(it);
    });

  test.each(
    'fails check and plan',
    {
      "a Cluster's version": [
        { 'cluster.apiVersion': 'provisioning.cattle.io/v2' },
        'apiVersion: provisioning.cattle.io/v1',
      ],
      "a Cluster's kind": [{ 'cluster.kind': 'Clustr' }, 'kind: Cluster'],
      'a Cluster without a version': [
        { 'cluster.apiVersion': null },
        'apiVersion: provisioning.cattle.io/v1',
      ],
      "a config's group": [
        { 'work.apiVersion': 'machine-config.cattle.io/v1' },
        'apiVersion: rke-machine-config.cattle.io/v1',
      ],
      "a config's kind": [{ 'work.kind': 'Hetznerconfig' }, 'kind: HetznerConfig'],
      "a driver's version": [
        { 'driver.apiVersion': 'management.cattle.io/v1' },
        'apiVersion: management.cattle.io/v3',
      ],
    },
    async (assert, [slip, right]) => {
      const next = withDriver(set(slip));
      for (const { status, stdout } of [await checkJson(next), await planFiles(withDriver(), next)]) {
        assert.strictEqual(status, 1);
        assert.true(stdout.includes(`cannot be applied. Write ${right}.`), stdout);
      }
    },
  );
});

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
