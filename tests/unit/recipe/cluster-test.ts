import { load, loadAll } from 'js-yaml';
import { module, test } from 'qunit';
import { settingValues } from '../../../core/model/spec';
import { addressSourceOf, specOf } from '../../../core/recipe';
import { CHART_PINS } from '../../../core/recipe/charts';
import { withScript } from '../../../core/recipe/user-data';
import { obstaclesOf } from '../../../core/recipe/offer';
import { choicesOf } from '../../../core/recipe/recipe';
import { addSettings, CONTROLLER_SETTINGS, removeSettings } from '../../../core/recipe/settings';
import { OTHER_TOKEN } from '../../../sandbox/hetzner';
import { judge, SERVERS } from '../cluster/support';
import { OURS } from '../support/hetzner';
import { ALL_CHOICES, baseSpec, CNIS, createCluster, RECIPE } from './support';

const MINORS = CHART_PINS.flatMap(({ kubernetes: [first, last] }) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index),
);
const objectsOf = (spec): any[] => loadAll(spec.rkeConfig.additionalManifest);

/** No firewall is safe with public node addresses, and the checks say that there is none. */
const expectedCodes = ({ privateAddresses }) => (privateAddresses ? [] : ['firewall-none']);
const codesOf = (problems) => [...new Set(problems.map(({ code }) => code))];

module("the recipe's cluster", () => {
  test.each('has no finding, and leads back to its choices', CNIS, async (assert, cni) => {
    for (const minor of MINORS) {
      for (const choices of ALL_CHOICES) {
        const recipe = { ...RECIPE, ...choices };
        const spec = specOf(baseSpec(cni, minor), recipe);
        const own = { networks: ['4001'], firewalls: choices.privateAddresses ? ['closed'] : [] };
        const config = withScript(own, addressSourceOf(spec, recipe));
        const { problems } = await judge({ pools: [[config, SERVERS], [config]], cluster: spec });
        assert.deepEqual(
          [codesOf(problems), choicesOf(spec, [config])],
          [expectedCodes(choices), choices],
          `1.${minor} ${JSON.stringify(choices)}`,
        );
      }
    }
  });

  test.each('is the same from the page, with the token only in the Secret', CNIS, async (assert, cni) => {
    for (const choices of ALL_CHOICES) {
      const { session, spec, configs, secret } = await createCluster(baseSpec(cni), choices);

      assert.deepEqual(codesOf(session.plan.findings), expectedCodes(choices));
      assert.deepEqual(choicesOf(spec, configs), choices);
      assert.false(JSON.stringify([spec, configs]).includes(OTHER_TOKEN));
      assert.strictEqual(Boolean(secret), choices.controller);
      if (!secret) continue;

      const { name, items } = spec.rkeConfig.machineSelectorFiles[0].fileSources[0].secret;
      assert.strictEqual(name, secret.metadata.name);
      assert.true(items[0].path.startsWith(`/var/lib/rancher/${cni === 'k3s' ? 'k3s' : 'rke2'}/server/`));
      assert.deepEqual(load(secret.stringData[items[0].key]).stringData, {
        token: OTHER_TOKEN,
        ...(choices.privateAddresses && { network: '4001' }),
      });
    }
  });

  test('has the charts that suit its Kubernetes, and no controller outside the pins', (assert) => {
    const versionsOf = (minor) =>
      objectsOf(specOf(baseSpec('calico', minor), RECIPE)).map(({ spec }) => spec.version);
    assert.deepEqual(versionsOf(32), ['1.30.1', '2.20.2']);
    assert.deepEqual(versionsOf(36), ['1.35.0', '2.22.1']);
    for (const minor of [31, 37]) {
      const { controller, ingress } = obstaclesOf(baseSpec('calico', minor), {}, RECIPE);
      assert.deepEqual(
        [controller, ingress],
        ['Needs Kubernetes 1.32 to 1.36.', 'Needs the cloud controller.'],
      );
    }
  });

  test('gives the load balancer to the ingress controller that runs', (assert) => {
    const chartsOf = (minor, chosen = {}) => {
      const base = baseSpec('calico', minor, { machineGlobalConfig: chosen });
      return Object.keys(specOf(base, { ...RECIPE, privateAddresses: false }).rkeConfig.chartValues ?? {});
    };
    assert.deepEqual(chartsOf(35), ['rke2-ingress-nginx']);
    assert.deepEqual(chartsOf(36), ['rke2-traefik']);
    assert.deepEqual(chartsOf(35, { 'ingress-controller': 'traefik' }), ['rke2-traefik']);
    assert.deepEqual(chartsOf(36, { 'ingress-controller': 'none' }), []);
  });

  test("keeps K3s's Traefik from ordering a load balancer that was not chosen", (assert) => {
    const valuesOf = (ingress) => specOf(baseSpec('k3s'), { ...RECIPE, ingress }).rkeConfig.chartValues;
    assert.strictEqual(valuesOf(true), undefined);
    assert.propContains(valuesOf(false).traefik, {
      service: { type: 'ClusterIP', spec: { type: 'ClusterIP' } },
      ports: { web: { hostPort: 80 }, websecure: { hostPort: 443 } },
    });
  });

  test("points RKE2's Flannel at the network, which would take the default route", (assert) => {
    assert.deepEqual(specOf(baseSpec('flannel'), RECIPE).rkeConfig.chartValues['rke2-flannel'], {
      flannel: { args: ['--ip-masq', '--kube-subnet-mgr', '--iface-regex=^10\\.0\\.'] },
    });
  });

  test('holds the CNI to the subnets of a network that spans the pod range', (assert) => {
    const network = { id: '1', range: '10.0.0.0/8', subnets: ['10.0.1.0/24', '10.1.0.0/16'] };
    const { chartValues } = specOf(baseSpec('canal'), { ...RECIPE, network }).rkeConfig;
    assert.strictEqual(chartValues['rke2-canal'].flannel.regexIface, '^10\\.0\\.1\\.|^10\\.1\\.');
  });
});

module("the recipe and the user's own", () => {
  const NOTE = '# mine\napiVersion: v1\nkind: Namespace\nmetadata: {name: shop}';

  test.each('manifest', [NOTE, `${NOTE}\n`, `---\n${NOTE}\n---\n`, `${NOTE}\n...\n`], (assert, own) => {
    const spec = specOf(baseSpec('calico', 34, { additionalManifest: own }), RECIPE);
    assert.true(spec.rkeConfig.additionalManifest.startsWith(own));
    assert.deepEqual(
      objectsOf(spec).flatMap((each) => each?.kind ?? []),
      ['Namespace', 'HelmChart', 'HelmChart'],
    );
  });

  test('chart, which is not installed twice', (assert) => {
    const own = 'kind: HelmChart\nspec: {chart: hcloud-csi, version: 2.21.0}\n';
    const spec = specOf(baseSpec('calico', 34, { additionalManifest: own }), RECIPE);
    assert.deepEqual(
      objectsOf(spec).map((each) => each.spec.version),
      ['2.21.0', '1.35.0'],
    );
    assert.strictEqual(specOf(spec, RECIPE).rkeConfig.additionalManifest, spec.rkeConfig.additionalManifest);
  });

  test('chart values and files', (assert) => {
    const calicoNetwork = { mtu: 1380, bgp: 'Disabled' };
    const chartValues = { 'rke2-calico': { installation: { calicoNetwork } }, 'rke2-coredns': { a: 1 } };
    const file = { fileSources: [{ configMap: { name: 'audit' } }] };
    const base = baseSpec('calico', 34, { chartValues, machineSelectorFiles: [file] });
    const before = structuredClone(base);
    const { rkeConfig } = specOf(base, RECIPE);

    assert.deepEqual(rkeConfig.chartValues['rke2-calico'].installation.calicoNetwork, {
      ...calicoNetwork,
      nodeAddressAutodetectionV4: { cidrs: ['10.0.0.0/16'] },
    });
    assert.deepEqual(rkeConfig.chartValues['rke2-coredns'], { a: 1 });
    assert.deepEqual(rkeConfig.machineSelectorFiles.slice(0, -1), [file]);
    assert.deepEqual(base, before, 'the input is not changed');
  });

  const OWN = { disable: ['traefik'], 'kubelet-arg': ['max-pods=200'] };
  test.each(
    'settings',
    {
      global: { machineGlobalConfig: OWN },
      'as plain values': { machineGlobalConfig: { disable: 'traefik', 'kubelet-arg': 'max-pods=200' } },
      'for all machines': { machineSelectorConfig: [{ config: OWN }] },
      'under an empty selector': {
        machineSelectorConfig: [{ config: {} }, { config: OWN, machineLabelSelector: {} }],
      },
    },
    (assert, rkeConfig) => {
      const spec = structuredClone(baseSpec('k3s', 34, rkeConfig));
      const inForce = () => Object.keys(OWN).map((key) => settingValues(spec, key));
      addSettings(spec, CONTROLLER_SETTINGS.k3s);
      assert.deepEqual(inForce(), [
        ['traefik', 'servicelb', 'local-storage'],
        ['max-pods=200', 'cloud-provider=external'],
      ]);
      removeSettings(spec, CONTROLLER_SETTINGS.k3s);
      assert.deepEqual(inForce(), Object.values(OWN));
      assert.false(JSON.stringify(spec).includes('disable-cloud-controller'));
    },
  );
});

test('cloud-init with no place for the address script blocks, until it has one', async (assert) => {
  const base = {
    kubernetesVersion: 'v1.33.4+k3s1',
    cloudCredentialSecretName: OURS,
    rkeConfig: {},
  };
  const { session } = await createCluster(
    base,
    { privateAddresses: true },
    '#cloud-config\n  packages: [jq]\n',
  );
  assert.deepEqual(
    session.summary.blockers.map((message) => message.includes('no place for the command')),
    [true, true],
  );
  for (const id of ['servers', 'workers']) session.edit(id, 'userData', '#cloud-config\npackages: [jq]\n');
  assert.deepEqual(session.summary.blockers, []);
});
