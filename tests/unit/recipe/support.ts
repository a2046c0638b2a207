import type { Recipe } from '../../../core/recipe/recipe';
import { withPools } from '../../../core/model/cluster';
import { Accounts } from '../../../core/session/accounts';
import { ClusterSession } from '../../../core/session/cluster-session';
import { firewall, makeProject, OTHER_TOKEN } from '../../../sandbox/hetzner';
import { surroundingsOf, withSummary } from '../support/cluster';
import { arrival, Hetzner, OURS } from '../support/hetzner';

export const SOURCE = { distribution: 'rke2', range: '10.0.0.0/16' } as const;

export const RECIPE: Recipe = {
  privateAddresses: true,
  controller: true,
  ingress: true,
  network: { id: '4001', range: '10.0.0.0/16', subnets: ['10.0.0.0/24'] },
  location: 'fsn1',
  secretName: 'shop-hcloud-abcde',
};

export const CNIS = ['calico', 'canal', 'cilium', 'flannel', 'multus,canal', 'k3s'];

/** Ingress needs the controller. */
export const ALL_CHOICES = [true, false].flatMap((privateAddresses) => [
  { privateAddresses, controller: false, ingress: false },
  { privateAddresses, controller: true, ingress: false },
  { privateAddresses, controller: true, ingress: true },
]);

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

const POOLS = [
  { name: 'servers', quantity: 3, etcdRole: true, controlPlaneRole: true },
  { name: 'workers', quantity: 2, workerRole: true },
].map((pool) => ({ ...pool, machineConfigRef: { kind: 'HetznerConfig', name: `shop-${pool.name}` } }));

/** Fills in the page of a new cluster named shop, and gives what it would save. */
export async function createCluster(base, choices, userData = '') {
  const project = makeProject();
  project.firewalls.push(firewall(5100, 'closed', []));
  const accounts = new Accounts(new Hetzner(project).transport);
  const pools = POOLS.map((spec) => ({ id: spec.name, spec, config: {} }));
  const page = withPools({ name: 'shop', namespace: 'fleet-default', spec: structuredClone(base) }, pools);
  const surroundings = surroundingsOf({ accounts, installation: { rancherVersion: 'v2.15.0' } });
  const session = withSummary(new ClusterSession(surroundings, undefined, { page }));
  await arrival();

  for (const { id } of pools) {
    const firewalls = choices.privateAddresses ? ['5100'] : [];
    session.repair(id, { patch: { serverLocation: 'fsn1', networks: ['4001'], firewalls } });
    if (userData) session.edit(id, 'userData', userData);
  }
  for (const [key, value] of Object.entries(choices)) session.choose(key, value);
  session.reviseRecipe({ token: OTHER_TOKEN });

  const { cluster, writes } = session.plan;
  return {
    session,
    spec: JSON.parse(JSON.stringify(cluster.spec)),
    configs: cluster.pools.map(({ config }) => config),
    secret: writes.find(({ kind }) => kind === 'secret')?.secret,
  };
}
