import { module, test } from 'qunit';
import { fileOf, planFiles, planJson } from './support/plans';

const SCRIPT = 'echo swordfish';
const holder = (kind, fields, name = 'files', namespace = 'fleet-default') => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace },
  ...fields,
});
const configMap = (script, ...place) => holder('ConfigMap', { data: { script } }, ...place);
const secret = (script, ...place) => holder('Secret', { stringData: { script } }, ...place);

function madeOutTo(cluster) {
  const object: any = configMap('a');
  object.metadata.annotations = { 'rke.cattle.io/object-authorized-for-clusters': cluster };
  return object;
}

function shopWith(holders, resourceVersion?) {
  return fileOf((it) => {
    const source = { name: 'files', items: [{ key: 'script', path: '/etc/script' }] };
    it.rkeConfig.machineSelectorFiles = [{ fileSources: [{ configMap: source }, { secret: source }] }];
    it.rkeConfig.registries = { configs: { 'registry.example.com': { authConfigSecretName: 'login' } } };
    if (resourceVersion) it.cluster.metadata.resourceVersion = resourceVersion;
    it.more.push(...holders);
  });
}

module('plan, for the Secrets and ConfigMaps of a cluster', () => {
  test.each(
    'reports',
    {
      'an edited ConfigMap': [[configMap('a')], [configMap('b')], ['ConfigMap/files']],
      'an edited Secret': [[configMap('a'), secret('a')], [configMap('a'), secret('b')], ['Secret/files']],
      "a registry's login": [[secret('a', 'login')], [secret('b', 'login')], ['Secret/login']],
      'one that admits another cluster': [[madeOutTo('shop')], [madeOutTo('web')], ['ConfigMap/files']],
      'one that is deleted': [[configMap('a')], [], ['ConfigMap/files']],
      'one that is added': [[], [secret('a')], ['Secret/files']],
      'none that the cluster does not name': [[configMap('a', 'other')], [configMap('b', 'other')]],
      'none in another namespace': [[secret('a', 'files', 'dev')], [secret('b', 'files', 'dev')]],
      'none for the same text in base64': [
        [holder('Secret', { data: { script: btoa(SCRIPT) } })],
        [secret(SCRIPT)],
      ],
    },
    async (assert, [old, next, inPlace]) => {
      const { clusters, status } = await planJson(shopWith(old), shopWith(next));
      assert.deepEqual([clusters[0]?.inPlace, status], [inPlace, 0]);
    },
  );

  test("compares with kubectl's output only what that holds", async (assert) => {
    const next = shopWith([configMap('b'), secret('b')]);
    const { clusters } = await planJson(shopWith([configMap('a')], '7'), next);
    assert.deepEqual(clusters[0].inPlace, ['ConfigMap/files']);
  });

  test('prints none of their content', async (assert) => {
    const { stdout, stderr } = await planFiles(shopWith([secret(SCRIPT)]), shopWith([secret(`${SCRIPT}2`)]));
    assert.true(stdout.includes('changed in place: Secret/files'));
    assert.false(`${stdout}${stderr}`.includes('swordfish'));
  });
});
