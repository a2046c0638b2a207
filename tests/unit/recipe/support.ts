import { withPools } from '../../../core/model/cluster';
import { DEFAULT_CHOICES, type Recipe } from '../../../core/recipe/recipe';
import { Accounts } from '../../../core/session/accounts';
import { ClusterSession } from '../../../core/session/cluster-session';
import { makeEmptyProject, OTHER_TOKEN } from '../../../sandbox/hetzner';
import { pairwise } from '../../support/pairwise';
import { surroundingsOf, withSummary } from '../support/cluster';
import { arrival, Hetzner, OURS } from '../support/hetzner';

export const SOURCE = { distribution: 'rke2', range: '10.0.0.0/16', san: 'true' } as const;
export const BOTH_SCRIPTS = { address: SOURCE, route: '10.0.0.0/16' };

export const EVERYTHING = { ...DEFAULT_CHOICES, controller: true, ingress: true, proxyProtocol: true };

export const RECIPE: Recipe = {
  ...EVERYTHING,
  proxyProtocol: false,
  network: { id: '4001', range: '10.0.0.0/16', subnets: ['10.0.0.0/24'] },
  location: 'fsn1',
  secretName: 'shop-hcloud-abcde',
};

/** The newest minor version of Kubernetes that each line of Rancher runs. */
const MINORS = { '2.10': 31, '2.11': 32, '2.12': 33, '2.13': 34, '2.14': 35, '2.15': 36 };

/** As the Dashboard begins a cluster. */
export function baseSpec(cni = 'calico', minor = 34, rkeConfig = {}) {
  return {
    kubernetesVersion: `v1.${minor}.1+${cni === 'k3s' ? 'k3s1' : 'rke2r1'}`,
    cloudCredentialSecretName: OURS,
    rkeConfig: {
      machineGlobalConfig: cni === 'k3s' ? {} : { cni },
      machineSelectorConfig: [{ config: { 'protect-kernel-defaults': false } }],
      ...rkeConfig,
    },
  };
}

/** Every two of distribution and CNI, Rancher's line and the choices meet in one of these, by its title. */
export const VARIANTS = Object.fromEntries(
  pairwise(
    {
      cni: ['calico', 'canal', 'cilium', 'flannel', 'multus,canal', 'k3s'],
      line: Object.keys(MINORS),
      ...Object.fromEntries(Object.keys(EVERYTHING).map((key) => [key, [true, false]])),
    },
    ({ line, privateAddresses, firewall, controller, ingress, proxyProtocol }) =>
      firewall <= privateAddresses &&
      proxyProtocol <= ingress &&
      ingress <= controller &&
      !(controller && line === '2.10'),
  ).map(({ cni, line, ...choices }) => [
    [cni, line, ...Object.keys(choices).filter((key) => choices[key])].join(' '),
    { cni, choices, base: baseSpec(cni, MINORS[line]), rancherVersion: `v${line}.0` },
  ]),
);

const POOLS = [
  { name: 'control-plane', quantity: 3, etcdRole: true, controlPlaneRole: true },
  { name: 'workers', quantity: 2, workerRole: true },
].map((pool) => ({ ...pool, machineConfigRef: { kind: 'HetznerConfig', name: `shop-${pool.name}` } }));

/** The page of a new cluster named shop, with two pools, in an empty project. */
export async function openNewCluster({
  base = baseSpec(),
  choices = {},
  rancherVersion = 'v2.15.0',
  project = makeEmptyProject(),
  hetzner = new Hetzner(project),
  name = 'shop',
  pools: specs = POOLS,
} = {}) {
  const pools = specs.map((spec) => ({ id: spec.name, spec, config: {} }));
  const pageOf = (change) => ({
    page: withPools({ name, namespace: 'fleet-default', spec: structuredClone(base), ...change }, pools),
  });
  const surroundings = surroundingsOf({
    accounts: new Accounts(hetzner.transport),
    installation: { rancherVersion },
  });
  const session = withSummary(new ClusterSession(surroundings, undefined, pageOf({})));
  await arrival();
  for (const [key, value] of Object.entries(choices)) session.choose(key, value);
  session.reviseRecipe({ token: OTHER_TOKEN, salt: 'salt' });

  const writesOf = (kind, action) =>
    session.plan.writes.filter((write) => write.kind === kind && write.action === action);
  return {
    session,
    /** An edit in Rancher's own controls. */
    change: (change) => session.show(undefined, pageOf(change)),
    editPools: (key, value) => pools.forEach(({ id }) => session.edit(id, key, value)),
    get codes() {
      return [...new Set(session.plan.findings.map(({ code }) => code))];
    },
    get spec() {
      return JSON.parse(JSON.stringify(session.plan.cluster.spec));
    },
    get configs() {
      return session.plan.cluster.pools.map(({ config }) => config);
    },
    get secrets() {
      return Object.fromEntries(writesOf('secret', 'create').map(({ holds, secret }) => [holds, secret]));
    },
    /** The bodies of what it gets at Hetzner, by their kind. */
    get made() {
      return Object.fromEntries(
        writesOf('hetzner', 'provide').map(({ resource }) => [resource.kind, resource.body]),
      );
    },
  };
}

export const CREATIONS = Object.entries({
  network: {
    ip_range: '10.0.0.0/16',
    subnets: [{ type: 'cloud', ip_range: '10.0.0.0/24', network_zone: 'eu-central' }],
  },
  firewall: { rules: [] },
  placement_group: { type: 'spread' },
}).map(([kind, body]) => ({
  kind,
  body: { name: 'shop', labels: { 'created-by': 'ui-driver-hetzner', cluster: 'shop' }, ...body },
}));
