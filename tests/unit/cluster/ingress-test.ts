import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { plan } from '../../../core/plan';
import { baseSpec, EVERYTHING, openNewCluster } from '../recipe/support';
import { ALL_ROLES, CNI_VALUES, example, PRIVATE, SERVERS, testClusters } from './support';

const CONTROLLER = example('cloud-controller', 'additionalManifest');
const prefixed = (annotations) =>
  Object.fromEntries(
    Object.entries(annotations).map(([key, value]) => [`load-balancer.hetzner.cloud/${key}`, value]),
  );

const nginx = (annotations = {}, controller = {}) => ({
  'rke2-ingress-nginx': {
    controller: {
      service: { enabled: true, annotations: prefixed(annotations) },
      publishService: { enabled: true },
      ...controller,
    },
  },
});
const traefik = (annotations = {}, more = {}) => ({
  'rke2-traefik': {
    service: { spec: { type: 'LoadBalancer' }, annotations: prefixed(annotations) },
    ...more,
  },
});

/** The manual's private cluster with its cloud controller, and these chart values. */
function withValues(
  values,
  { settings = {}, version = 'v1.33.4', workers = {}, without = /^$/, manifest = '' } = {},
) {
  const own = load(CONTROLLER.replace(without, ''));
  const rkeConfig = {
    ...own,
    machineGlobalConfig: { ...own.machineGlobalConfig, ...settings },
    additionalManifest: own.additionalManifest + manifest,
    chartValues: { ...CNI_VALUES, ...values },
  };
  return {
    pools: [
      [PRIVATE, SERVERS],
      [PRIVATE, workers],
    ],
    cluster: { kubernetesVersion: `${version}+rke2r1`, rkeConfig },
  };
}

const TRAEFIK = { settings: { 'ingress-controller': 'traefik' }, version: 'v1.36.2' };
const SENDS = { 'uses-proxyprotocol': 'true' };
const EXPECTS = { config: { 'use-proxy-protocol': 'true' } };
const TRUSTING = { proxyProtocol: { trustedIPs: ['10.0.0.0/16'] } };
const finding = (code) => [`warning ${code} cluster`];

module('the load balancer for ingress', () => {
  testClusters('is judged', {
    'before ingress-nginx': [withValues(nginx()), []],
    'before Traefik': [withValues(traefik(), TRAEFIK), []],
    'without a location': [
      withValues(nginx(), { without: /HCLOUD_LOAD_BALANCERS_LOCATION:[^]*?(?=HCLOUD)/ }),
      finding('balancer-location'),
    ],
    'in another location of the zone': [withValues(nginx({ location: 'hel1' })), []],
    'in another zone': [
      withValues(nginx({ location: 'ash' })),
      finding('balancer-location'),
      /us-east.*eu-central/,
    ],
    'in no known location': [
      withValues(nginx({ location: 'fsn9' })),
      finding('balancer-location'),
      /no location fsn9/,
    ],
    'with as many nodes as it takes': [withValues(nginx(), { workers: { quantity: 20 } }), []],
    'with one more': [
      withValues(nginx(), { workers: { quantity: 21 } }),
      finding('balancer-too-small'),
      /"lb21"/,
    ],
    'of a larger type': [withValues(nginx({ type: 'lb21' }), { workers: { quantity: 21 } }), []],
    'with public targets behind the firewall': [
      withValues(nginx({ 'use-private-ip': 'false' })),
      finding('balancer-targets'),
    ],
    'with the PROXY protocol at both ends': [withValues(nginx(SENDS, EXPECTS)), []],
    'that only sends it': [
      withValues(nginx(SENDS)),
      finding('balancer-proxy-protocol'),
      /use-proxy-protocol/,
    ],
    'that does not send it': [
      withValues(nginx({}, EXPECTS)),
      finding('balancer-proxy-protocol'),
      /uses-proxyprotocol/,
    ],
    'that sends it to a Traefik that trusts it': [
      withValues(traefik(SENDS, { ports: { web: TRUSTING, websecure: TRUSTING } }), TRAEFIK),
      [],
    ],
    'or trusts it on one port': [
      withValues(traefik(SENDS, { ports: { web: TRUSTING } }), TRAEFIK),
      finding('balancer-proxy-protocol'),
    ],
    'whose address no Ingress reports': [
      withValues(nginx({}, { publishService: { enabled: false } })),
      finding('balancer-unpublished'),
    ],
    'which external-dns needs': [
      withValues(nginx({}, { publishService: undefined }), {
        manifest: '---\nkind: HelmChart\nspec: {chart: external-dns}',
      }),
      finding('balancer-unpublished'),
    ],
    'and nothing else in a cluster that was written by hand': [
      withValues(nginx({}, { publishService: undefined })),
      [],
    ],
    'whose values are in a HelmChartConfig': [
      withValues(
        {},
        {
          manifest: `---\n${JSON.stringify({ kind: 'HelmChartConfig', metadata: { name: 'rke2-ingress-nginx' }, spec: { valuesContent: JSON.stringify(nginx(SENDS)['rke2-ingress-nginx']) } })}`,
        },
      ),
      finding('balancer-proxy-protocol'),
    ],
    'while ingress is off': [
      withValues(nginx(), { settings: { 'ingress-controller': 'none' } }),
      finding('ingress-missing'),
    ],
    "under a key that Traefik's chart has dropped": [
      withValues({ 'rke2-traefik': { service: { type: 'LoadBalancer' } } }, TRAEFIK),
      finding('ingress-missing'),
    ],
    'before a Traefik that the cluster does not name': [
      withValues(traefik(), { version: 'v1.36.2' }),
      finding('ingress-unset'),
    ],
    'before an ingress-nginx that RKE2 is to drop': [
      withValues(nginx(), { version: 'v1.37.0' }),
      finding('ingress-missing'),
    ],
  });

  test('is not lost unasked when an edit changes the ingress controller', async (assert) => {
    const { session } = await openNewCluster({ base: baseSpec('calico', 36), choices: EVERYTHING });
    const stored = { ...session.plan.cluster, status: { isReady: true, hasNodes: true } };
    const page = structuredClone(stored);
    page.spec.rkeConfig.machineGlobalConfig['ingress-controller'] = 'ingress-nginx';
    const { losses } = plan(stored, { base: stored, page, edits: {} }, session.world).consent;
    assert.deepEqual(
      losses.map(({ code }) => code),
      ['ingress-changed'],
    );
  });
});

module('a cluster that must bear the loss of a node', () => {
  testClusters('is judged', {
    'with workers that are deleted undrained': [
      { pools: [[{}, { drainBeforeDelete: undefined }]] },
      ['warning pool-undrained a'],
    ],
    'where that was decided': [{ pools: [[{}, { drainBeforeDelete: false }]] }, []],
    'with one node, whose pods have nowhere to go': [
      { pools: [[{}, { quantity: 1, drainBeforeDelete: undefined }]] },
      [],
    ],
    'with an even etcd': [
      { pools: [[{}], [{}, { ...ALL_ROLES, quantity: 1 }]] },
      finding('etcd-even'),
      /Use 5 or 3/,
    ],
  });
});
