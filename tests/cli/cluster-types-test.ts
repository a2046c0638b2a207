import { module, test } from 'qunit';
import { Basis } from '../../cli/audit/basis';
import { FleetAudit } from '../../cli/audit/fleet-audit';
import { jsonReport } from '../../cli/audit/json-report';
import { TEXT_REPORT } from '../../cli/audit/text-report';
import { InputError } from '../../cli/errors';
import { addFile, emptyFleet } from '../../cli/input/fleet';
import { disclosureFor } from '../../cli/secrets';
import { catalogueOf } from '../unit/support/hetzner';
import { cluster, config, nodeDriver, pool } from './support/clusters';
import { SECRET } from './support/fleet';

const FULL_POOL = pool('a', {
  labels: { a: 'b' },
  taints: [{ key: 'a', value: 'b', effect: 'NoSchedule' }],
  autoscalingMinSize: 0,
  autoscalingMaxSize: 3,
  machineDeploymentAnnotations: { a: 'b' },
  rollingUpdate: { maxSurge: '25%' },
  hostnameLengthLimit: 15,
  dynamicSchemaSpec: '{}',
  cloudCredentialSecretName: 'cc-abcde',
});

const FULL = cluster('shop', [FULL_POOL, pool('b')], {
  spec: { localClusterAuthEndpoint: { enabled: true, fqdn: 'a' } },
  rkeConfig: {
    additionalManifest: 'kind: HelmChart\nspec: { chart: hcloud-cloud-controller-manager }',
    chartValues: {
      'rke2-calico': {
        installation: {
          calicoNetwork: { mtu: 1400, nodeAddressAutodetectionV4: { cidrs: ['10.0.0.0/16'] } },
        },
      },
    },
    networking: { stackPreference: 'ipv4' },
    machineSelectorFiles: [{ fileSources: [{ secret: { name: 'a', items: [{ key: 'a', path: '/a' }] } }] }],
    machinePoolDefaults: { hostnameLengthLimit: 15 },
    machineGlobalConfig: { cni: 'calico', 'cluster-cidr': '10.42.0.0/16', 'node-label': ['a=b'] },
    machineSelectorConfig: [
      { config: { 'cloud-provider-name': 'external' }, machineLabelSelector: { matchLabels: {} } },
    ],
  },
  status: { ready: false, agentDeployed: true },
});

const STRANGERS = [null, 7, -1.5, true, '', SECRET, [], [null], [[7]], {}, { [SECRET]: 7 }];

/** A copy for each place in the value, with the stranger in that place. */
function* replacements(value: any, stranger: unknown): Iterable<unknown> {
  yield stranger;
  if (typeof value !== 'object') return;
  for (const key of Object.keys(value)) {
    for (const item of replacements(value[key], stranger)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: item });
    }
  }
}

/** Anything but a refusal is a crash, and is thrown. A refusal's tokens are masked where it is printed. */
function reportsOn(objects: unknown, catalogue: object) {
  const fleet = emptyFleet();
  const configs = [config('a', { networks: ['4001'] }), config('b')];
  try {
    addFile(fleet, { name: 'input', bytes: Buffer.from(JSON.stringify([objects, configs])) });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const live = { catalogue, inventory: {}, notes: [], hasToken: true, failedLists: [] };
  const audit = new FleetAudit(fleet, new Basis(fleet.nodeDrivers, live));
  return [TEXT_REPORT, jsonReport(disclosureFor({}))].flatMap((format) => [...format.end(audit)]).join('');
}

module('a value of another type', () => {
  test('anywhere in a cluster or a node driver is refused or judged, and no token is printed', async (assert) => {
    assert.timeout(60_000);
    const catalogue = await catalogueOf();
    const inputs = STRANGERS.flatMap((stranger) => [...replacements([FULL, nodeDriver()], stranger)]);
    const reports = inputs.flatMap((input) => reportsOn(input, catalogue) ?? []);
    assert.true(reports.length > 200 && reports.length < inputs.length, `${reports.length} were judged`);
    assert.deepEqual(
      reports.filter((report) => report.includes(SECRET)),
      [],
    );
  });
});
