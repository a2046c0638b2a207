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
    assert.false(having.stderr.includes('installation-unknown'), having.stderr);
  });

  test("one stray key is judged for upstream's driver, and only a config that is plainly another's is not", async (assert) => {
    const judge = (change) => checkObjects([cluster('shop', [pool('a')]), config('a', change)]);
    const stray = await judge({ clusterId: 'shop' });
    assert.deepEqual([stray.status, placesOf(stray.clusters[0])], [1, ['error flag-unknown a.clusterId']]);
    assert.true(/belongs to the driver zsys.*--driver/.test(stray.stderr), stray.stderr);
    const whole = await judge({ clusterId: 'shop', createFirewall: false, userDataFromFile: null });
    assert.deepEqual([whole.status, placesOf(whole.clusters[0])], [0, []]);
  });
});
