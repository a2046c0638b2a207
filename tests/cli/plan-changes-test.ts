import { module, test } from 'qunit';
import { config, nodeDriver, pool } from './support/clusters';
import { autoscaled, etcd, fileOf, planJson, set, version } from './support/plans';
import { DRIVER } from './support/running';
import { withHetzner } from './support/written';

const SAME = () => {};
const setting = (settings) => (it) => (it.rkeConfig.machineGlobalConfig = settings);
const onNetwork = (name) => (it) => {
  for (const each of [it.cp, it.work])
    Object.assign(each, {
      networks: [name],
      disablePublic: true,
      firewalls: [],
      imageId: '900001',
      image: '',
    });
};
const rolling = (rollingUpdate) => (it) =>
  Object.assign(it.cp, { serverType: 'cx33' }) && Object.assign(it.cpPool, { rollingUpdate });

module('plan, for each kind of change', (hooks) => {
  withHetzner(hooks);

  // [old, new, each pool's fate, the codes of new findings, exit code]
  test.each(
    'judges',
    {
      'another type': [SAME, (it) => (it.work.serverType = 'cx33'), ['work +0 -0 ~2 serverType']],
      'another image for etcd': [SAME, (it) => (it.cp.image = 'debian-12'), ['cp +0 -0 ~3 image']],
      'more nodes of another type': [
        SAME,
        set({ 'work.serverType': 'cx33', 'workPool.quantity': 5 }),
        ['work +3 -0 ~2 serverType'],
      ],
      'fewer nodes of another type': [
        SAME,
        set({ 'work.serverType': 'cx33', 'workPool.quantity': 1 }),
        ['work +0 -1 ~1 serverType'],
      ],
      'a list in another order': [
        (it) => (it.work.serverLabel = ['a=1', 'b=2']),
        (it) => (it.work.serverLabel = ['b=2', 'a=1']),
        ['work +0 -0 ~2 serverLabel'],
      ],
      'a value that replaces a default': [SAME, (it) => (it.work.sshUser = ''), ['work +0 -0 ~2 sshUser']],
      'a config that both pools share': [
        (it) => (it.workPool.machineConfigRef.name = 'cp'),
        set({ 'workPool.machineConfigRef.name': 'cp', 'cp.serverType': 'cx33' }),
        ['cp +0 -0 ~3 serverType', 'work +0 -0 ~2 serverType'],
      ],
      'a renamed config': [
        SAME,
        (it) => (it.work.metadata.name = it.workPool.machineConfigRef.name = 'next'),
        ['work +0 -0 ~0'],
      ],
      'a key that the pinned schema drops': [
        (it) =>
          (it.workPool.dynamicSchemaSpec = JSON.stringify({
            resourceFields: {
              serverType: {},
              serverLocation: {},
              image: {},
              firewalls: {},
              userDataFromFile: {},
            },
          })),
        (it) => (it.work.sshUser = 'ops'),
        [],
      ],
      'a node label and a taint': [
        SAME,
        (it) =>
          Object.assign(it.workPool, {
            labels: { role: 'db' },
            taints: [{ key: 'db', effect: 'NoSchedule' }],
          }),
        ['work +0 -0 ~0'],
      ],
      'a renamed pool of workers': [
        SAME,
        (it) => (it.workPool.name = 'next'),
        ['next +2 -0 ~0', 'work +0 -2 ~0'],
      ],
      'a new pool': [
        SAME,
        (it) =>
          it.more.push(config('db')) &&
          it.rkeConfig.machinePools.push({ ...it.workPool, ...pool('db', { etcdRole: false }) }),
        ['db +1 -0 ~0'],
      ],
      "an autoscaler's higher bound": [autoscaled(4), autoscaled(6), ['work +2 -0 ~0']],
      "the autoscaler's own count": [autoscaled(4, 3), autoscaled(4), []],
      'an upgrade': [SAME, version('v1.34.10+rke2r1'), []],
      'a patch with two digits': [SAME, version('v1.33.10+rke2r1'), []],
      'a default that is written out': [
        SAME,
        setting({ cni: 'calico', 'cluster-cidr': '10.42.0.0/16', 'cluster-dns': '10.43.0.10' }),
        [],
      ],
      'five etcd nodes to three': [etcd(5), SAME, ['cp +0 -2 ~0']],
      'three etcd nodes to two': [SAME, etcd(2), ['cp +0 -1 ~0'], ['etcd-even']],
      'etcd replaced one by one': [
        SAME,
        rolling({ maxSurge: 0, maxUnavailable: 1 }),
        ['cp +0 -0 ~3 serverType'],
      ],

      'three etcd nodes to one': [SAME, etcd(1), ['cp +0 -2 ~0'], ['etcd-quorum'], 1],
      'a renamed etcd pool': [
        SAME,
        (it) => (it.cpPool.name = 'control'),
        ['control +3 -0 ~0', 'cp +0 -3 ~0'],
        ['etcd-quorum'],
        1,
      ],
      'etcd replaced two at a time': [
        SAME,
        rolling({ maxUnavailable: '67%' }),
        ['cp +0 -0 ~3 serverType'],
        ['etcd-quorum'],
        1,
      ],
      'the only etcd node replaced without surge': [
        etcd(1),
        (it) => etcd(1)(it) && rolling({ maxSurge: 0, maxUnavailable: 1 })(it),
        ['cp +0 -0 ~1 serverType'],
        ['etcd-quorum'],
        1,
      ],
      'etcd moved to the workers': [
        (it) => (it.workPool.quantity = 3),
        (it) => Object.assign(it.workPool, { quantity: 3, etcdRole: true }) && (it.cpPool.etcdRole = false),
        ['cp +0 -0 ~0', 'work +0 -0 ~0'],
        ['setting-fixed', 'setting-fixed', 'etcd-quorum'],
        1,
      ],
      'a lower minor version': [SAME, version('v1.32.9+rke2r1'), [], ['version-downgrade'], 1],
      'a lower patch': [version('v1.33.10+rke2r1'), SAME, [], ['version-downgrade'], 1],
      'a skipped version': [SAME, version('v1.35.6+rke2r1'), [], ['version-skipped'], 1],
      'another distribution': [SAME, version('v1.33.4+k3s1'), [], ['setting-fixed'], 1],
      'another CNI': [SAME, setting({ cni: 'canal' }), [], ['setting-fixed'], 1],
      'another service range': [SAME, setting({ 'service-cidr': '10.50.0.0/16' }), [], ['setting-fixed'], 1],
      'a data directory': [
        SAME,
        (it) => (it.rkeConfig.dataDirectories = { k8sDistro: '/data' }),
        [],
        ['setting-fixed'],
        1,
      ],
      'another network': [
        onNetwork('a'),
        onNetwork('b'),
        ['cp +0 -0 ~3 networks', 'work +0 -0 ~2 networks'],
        ['setting-fixed'],
        1,
      ],
      'a renamed cluster': [
        SAME,
        (it) => (it.cluster.metadata.name = 'store'),
        ['cp +3 -0 ~0', 'work +2 -0 ~0', 'cp +0 -3 ~0', 'work +0 -2 ~0'],
        ['cluster-deleted'],
        1,
      ],
      'a deleted config': [SAME, (it) => delete it.work, [], ['config-missing'], 1],
      'a misspelt key': [SAME, (it) => (it.workPool.quantitiy = 4), ['work +0 -0 ~0'], ['key-unknown'], 1],
      'a placeholder': [
        SAME,
        (it) => (it.work.userData = '#cloud-config\npassword: REDACTED'),
        ['work +0 -0 ~2 userData'],
        ['placeholder-left'],
        1,
      ],
      'a deleted node driver': [(it) => it.more.push(DRIVER), SAME, [], ['driver-deleted'], 1],
      'a driver that breaks unchanged pools': [
        (it) => it.more.push(nodeDriver()),
        (it) => it.more.push(nodeDriver({}, { url: nodeDriver().spec.url.replaceAll('5.0.2', '4.1.1') })),
        [],
        ['driver-unusable', 'driver-unusable'],
        1,
      ],
      'an old error': [
        (it) => (it.work.serverLabel = ['']),
        set({ 'work.serverLabel': [''], 'workPool.quantity': 3 }),
        ['work +1 -0 ~0'],
      ],
      'an old error that gets worse': [
        set({ 'work.networks': [...'abcd'], 'cp.networks': ['a'] }),
        set({ 'work.networks': [...'abcde'], 'cp.networks': ['a'] }),
        ['work +0 -0 ~2 networks'],
        ['network-limit'],
        1,
      ],
    },
    async (assert, [old, next, fates, codes = [], status = 0]) => {
      const result = await planJson(fileOf(old), fileOf(next));
      assert.deepEqual([result.fates, result.codes, result.status], [fates, codes, status], result.stdout);
    },
  );
});
