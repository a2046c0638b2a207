import { module, test } from 'qunit';
import {
  archiveOf,
  checkObjects,
  cluster,
  codesOf,
  config,
  nodeDriver,
  placesOf,
  pool,
} from './support/clusters';
import { checkJson } from './support/reports';

const ZSYS = archiveOf('0.9.0', 'zsys-studio/rancher-hetzner-cluster-provider');
const NEEDS_5 = config('a', { waitOnPolling: '2' });

const PLACE = { name: 'hetzner', file: '-', kind: 'NodeDriver', id: 'hetzner' };

module('check on node drivers', () => {
  test('takes the driver from the NodeDriver, unless --driver names one', async (assert) => {
    const objects = [nodeDriver({}, { url: archiveOf('3.13.0') }), NEEDS_5];
    const [installed, chosen] = [
      await checkObjects(objects),
      await checkObjects(objects, ['--driver', 'v5.0.2']),
    ];
    assert.deepEqual([codesOf(installed.templates[0]), codesOf(chosen.templates[0])], [['flag-unknown'], []]);
    assert.deepEqual(chosen.drivers, [{ ...PLACE, line: 3, driver: '3.13.0', problems: [] }]);
  });

  test('names another driver, and skips those of other clouds', async (assert) => {
    const linode = nodeDriver({ name: 'linode' }, { displayName: 'linode', url: 'local://' });
    const { status, drivers, stderr } = await checkObjects([linode, nodeDriver({}, { url: ZSYS })]);
    assert.deepEqual([status, drivers], [0, [{ ...PLACE, line: 14, driver: 'zsys@0.9.0', problems: [] }]]);
    assert.true(stderr.startsWith('Skipped 1 node driver of other clouds.'), stderr);
  });

  test('says when the URL tells nothing, and does not print it', async (assert) => {
    const url = 'https://me:hunter2@example.com/driver.tgz';
    const { drivers, stdout, stderr } = await checkObjects([nodeDriver({}, { url })]);
    assert.deepEqual([drivers[0].driver, (stdout + stderr).includes('hunter2')], [null, false]);
    assert.true(stderr.includes('Name it with --driver'), stderr);
  });

  test("reads Rancher's /v3 JSON", async (assert) => {
    const { displayName, ...spec } = nodeDriver().spec;
    const { drivers } = await checkJson(
      JSON.stringify({ type: 'nodeDriver', id: 'nd-abcde', name: displayName, ...spec }),
    );
    assert.deepEqual(codesOf(drivers[0]), ['driver-name', 'credential-annotation']);
  });

  test("holds a lone config's cloud-init to the driver's annotations", async (assert) => {
    const withUserData = config('a', { userData: '#!/bin/sh' });
    const annotations = {
      ...nodeDriver().metadata.annotations,
      'nodedriver.cattle.io/file-to-field-aliases': 'userData:userData',
    };
    const lacking = await checkObjects([nodeDriver(), withUserData]);
    const having = await checkObjects([nodeDriver({ annotations }), withUserData]);
    assert.deepEqual(
      [codesOf(lacking.templates[0]), codesOf(having.templates[0])],
      [['user-data-alias'], []],
    );
    assert.true(having.stderr.includes("Not checked: Rancher's version."), having.stderr);
  });

  test("one pool's keys tell the driver of its whole cluster", async (assert) => {
    const { userDataFromFile, ...plain } = config('b') as any;
    const marked = { ...plain, metadata: config('a').metadata, clusterId: 'shop' };
    const { clusters, status } = await checkObjects([
      cluster('shop', [pool('a'), pool('b', { quantity: 2 })]),
      marked,
      plain,
    ]);
    assert.deepEqual([status, placesOf(clusters[0])], [0, []]);
  });
});
