import { module, test } from 'qunit';
import { worldOf } from '../../../cli/audit/audit';
import { Node } from '../../../cli/input/node';
import { driverOfRelease } from '../../../core/driver/schema';
import { Migration } from '../../../core/migration/migration';
import { CASES, rke1Objects } from './cases';

const WORLD = worldOf(driverOfRelease('5.0.2'), {});
const CONFIG = { serverType: 'cx23', image: 'debian-12' };
const TEMPLATE = {
  name: 'a',
  id: 'a',
  config: CONFIG,
  labels: {},
  taints: [],
  credentialId: 'c',
  otherSettings: [],
};

const newMigration = (answers = {}) =>
  new Migration({ kubernetesVersion: 'v1.34.1+rke2r1', ...answers }, WORLD, []);

function convert(spec, { name = 'shop', template = {}, metadata = {}, migration = newMigration() } = {}) {
  const [cluster, pool] = rke1Objects(spec);
  const pools = [{ source: new Node(pool, ''), template: { ...TEMPLATE, ...template } }];
  const result = migration.convert({
    id: 'c-1',
    name,
    source: new Node({ ...cluster, metadata }, ''),
    pools,
  });
  const places = result.notes
    .map(({ severity, text }) => `${severity}: ${text.split(/:|, so/)[0]}`)
    .filter((place) => !/^changed: (kubernetesVersion$|pool main$|Cloud-init gives)/.test(place));
  return { ...result, places };
}

module('the conversion of an RKE1 cluster', () => {
  test.each('maps', CASES, (assert, [old, expected, notes = []]) => {
    const result = convert(old, { migration: newMigration({ publicAddresses: true }) });
    for (const [path, value] of Object.entries(expected)) {
      const actual = path.split('.').reduce((parent, key) => parent?.[key], result.cluster.spec);
      assert.deepEqual(actual, value, path);
    }
    assert.deepEqual(result.places, notes);
    assert.false(JSON.stringify(result.notes).includes('hunter2'));
  });

  test('gives names that Rancher takes, each once', (assert) => {
    const migration = newMigration();
    const names = ['Shop', 'shop', 'local', 'c-abcde', 'x', '工作'].map(
      (name) => convert({}, { name, migration }).cluster.name,
    );
    assert.deepEqual(names, ['shop', 'shop-2', 'local-rke2', 'c-abcde-rke2', 'x-rke2', 'c-1']);
  });

  test('keeps the workspace, and the labels that Fleet selects by', (assert) => {
    const metadata = {
      labels: { env: 'prod', 'cattle.io/creator': 'norman' },
      annotations: { note: 'hunter2' },
    };
    const { cluster, places } = convert({ fleetWorkspaceName: 'team' }, { metadata });
    assert.deepEqual(
      [cluster.namespace, cluster.labels, places],
      ['team', { env: 'prod' }, ['dropped: metadata.annotations.note']],
    );
  });

  test("takes Docker's registries from a template", (assert) => {
    const template = {
      config: CONFIG,
      registries: { mirrors: ['https://m.example'], insecure: ['http://i.example:5000'] },
    };
    const result = convert({}, { template });
    assert.deepEqual(result.cluster.spec.rkeConfig.registries, {
      configs: { 'i.example:5000': { insecureSkipVerify: true } },
      mirrors: { 'docker.io': { endpoint: ['https://m.example'] } },
    });
  });

  test('says so where cloud-init has no place for the address script', (assert) => {
    const template = { config: { ...CONFIG, networks: ['1'], userData: '#include\nx' } };
    const { notes } = convert({}, { template, migration: newMigration({ networkRange: '10.0.0.0/16' }) });
    assert.true(
      notes.some(({ severity, text }) => severity === 'needed' && text.includes('no place for the script')),
    );
  });

  test('has Traefik where RKE2 is to lack ingress-nginx, and says so', (assert) => {
    const { cluster, places } = convert(
      {},
      { migration: newMigration({ kubernetesVersion: 'v1.37.0+rke2r1' }) },
    );
    assert.deepEqual(
      [cluster.spec.rkeConfig.machineGlobalConfig['ingress-controller'], places],
      ['traefik', ['needed: ingress.provider']],
    );
  });
});
