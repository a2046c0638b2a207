import { readdirSync, readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { module, test } from 'qunit';
import { schemaOf } from '../../sandbox/driver';
import { network, placementGroup } from '../../sandbox/hetzner';
import { placesOf } from './support/clusters';
import { cli } from './support/command';
import { asYaml, listOf } from './support/fleet';
import { tempFolder, writeFiles } from './support/releases';
import { checkJson } from './support/reports';
import { DRIVER, provision } from './support/running';
import { withHetzner } from './support/written';

const FOLDER = 'tests/fixtures/ordinary';
const OBJECTS: any[] = readdirSync(FOLDER).flatMap((name) =>
  loadAll(readFileSync(`${FOLDER}/${name}`, 'utf8')),
);
const DEFAULTS = Object.fromEntries(
  Object.entries(schemaOf('5.0.2')).map(([key, field]) => [key, field?.default ?? null]),
);
const STRICT = ['--fail-on', 'warning,unchecked'];

/** As the API server returns an object once Rancher has run it. */
function served(object: any) {
  const metadata = { ...object.metadata, namespace: 'fleet-default', resourceVersion: '7', uid: 'u' };
  if (object.kind !== 'Cluster') return { ...DEFAULTS, ...object, metadata };
  const { rkeConfig } = object.spec;
  const dynamicSchemaSpec = JSON.stringify({ resourceFields: schemaOf('5.0.2') });
  const machinePools = rkeConfig.machinePools
    .map((pool) => ({ quantity: 1, ...pool, dynamicSchemaSpec }))
    .reverse();
  const filled = { registries: {}, dataDirectories: {}, machinePoolDefaults: {}, ...rkeConfig, machinePools };
  const spec = { localClusterAuthEndpoint: {}, ...object.spec, rkeConfig: filled };
  const labels = { ...metadata.labels, 'objectset.rio.cattle.io/hash': 'abc' };
  return { ...object, metadata: { ...metadata, labels }, spec, status: { ready: true, agentDeployed: true } };
}

module('a dozen ordinary clusters', (hooks) => {
  const live = withHetzner(hooks);
  hooks.beforeEach(() => {
    const { networks, placement_groups } = live.hetzner.project;
    const routed = {
      ...network(4100, 'routed', '10.8.0.0/16', 'eu-central'),
      routes: [{ destination: '0.0.0.0/0', gateway: '10.8.0.2' }],
    };
    networks.push(routed, network(4101, 'wide', '10.0.0.0/8', 'eu-central'));
    placement_groups.push(placementGroup(7100, 'bank-etcd', 0), placementGroup(7101, 'bank-work', 0));
  });

  test.each(
    'have no warning',
    {
      'in Git, without a token': [false, false, false],
      'in Git, before they run': [true, false, false],
      'in Git, while they run': [true, true, false],
      'from kubectl': [true, true, true],
      'from kubectl, without a token': [false, true, true],
    },
    async (assert, [hasToken, runs, isServed]) => {
      if (runs) provision(live.hetzner.project, OBJECTS);
      const input = asYaml(listOf([DRIVER, ...(isServed ? OBJECTS.map(served) : OBJECTS)]));
      const { status, clusters, stdout } = await checkJson(
        input,
        hasToken ? STRICT : ['--fail-on', 'warning'],
        hasToken ? live.env : {},
      );
      assert.deepEqual(
        clusters.flatMap((each) => placesOf(each).map((place) => `${each.name}: ${place}`)),
        [],
      );
      assert.deepEqual([status, clusters.length], [0, 12], stdout);
    },
  );

  test('need no attention', async (assert) => {
    const machines = provision(live.hetzner.project, OBJECTS);
    const input = asYaml(listOf([DRIVER, ...OBJECTS.map(served), ...machines]));
    const { status, stdout } = await cli(['status', '-', ...STRICT], { ...live, input });
    assert.deepEqual([status, stdout.match(/^cluster .*: ok$/gm)?.length], [0, 12], stdout);
  });

  test('are no change between Git and the server, in either direction', async (assert) => {
    const cwd = writeFiles(tempFolder(), { 'served.yaml': asYaml(listOf(OBJECTS.map(served).reverse())) });
    for (const sides of [
      [`${cwd}/served.yaml`, FOLDER],
      [FOLDER, `${cwd}/served.yaml`],
    ]) {
      assert.propContains(await cli(['plan', ...sides], live), { status: 0, stdout: 'No changes.\n' });
    }
  });
});
