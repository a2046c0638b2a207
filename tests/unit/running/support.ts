import { poolsIn } from '../../../core/model/cluster';
import { readMachine } from '../../../core/model/machine';
import { Survey } from '../../../core/session/survey';
import { schemaOf } from '../../../sandbox/driver';
import { addServer, inDays } from '../../../sandbox/hetzner';
import { SOUND } from '../pool/support';
import { arrival, Hetzner, OURS } from '../support/hetzner';

export function machineOf(name, pool, { metadata = {}, spec = {}, status = { nodeRef: { name } } } = {}) {
  const labels = { 'rke.cattle.io/rke-machine-pool-name': pool };
  return readMachine({
    metadata: { name, labels, creationTimestamp: inDays(-30), ...metadata },
    spec: { infrastructureRef: { kind: 'HetznerMachine', name }, ...spec },
    status,
  });
}

/** A cluster whose pools, each `{ config, pool, count, project }`, run as they should until a test changes that. */
export function running(pools = { main: {} }, { name = 'shop', hetzner = new Hetzner() } = {}) {
  const configs = new Map();
  const machines = [];
  const servers = [];
  const machinePools = Object.entries(pools).map(([poolName, seed], index) => {
    const { count = 2, project = hetzner.project } = seed;
    const config = { ...SOUND, ...seed.config };
    configs.set(poolName, config);
    for (let at = 0; at < count; at++) {
      const machineName = `${name}-${poolName}-bcdfg-x${String(at).padStart(4, '0')}`;
      machines.push(machineOf(machineName, poolName));
      const labels = Object.fromEntries((config.serverLabel ?? []).map((label) => label.split('=')));
      const { serverType: type, serverLocation: location, networks, firewalls } = config;
      servers.push(addServer(project, { name: machineName, type, location, networks, firewalls, labels }));
    }
    const roles = { etcdRole: index === 0, controlPlaneRole: index === 0, workerRole: true };
    const machineConfigRef = { kind: 'HetznerConfig', name: `nc-${poolName}` };
    return {
      name: poolName,
      quantity: count,
      ...roles,
      drainBeforeDelete: true,
      machineConfigRef,
      ...seed.pool,
    };
  });
  const spec = {
    kubernetesVersion: 'v1.33.4+rke2r1',
    cloudCredentialSecretName: OURS,
    rkeConfig: { machinePools },
  };
  const cluster = { name, spec, machines, otherMachines: [], otherPools: [], mayEdit: true };
  const modelOf = (configOf) => ({
    name: cluster.name,
    namespace: 'fleet-default',
    spec: cluster.spec,
    pools: poolsIn(cluster.spec, (pool) => ({ config: configOf(pool.name) })),
    status: { isReady: true, hasNodes: true },
  });
  const details = {
    schema: schemaOf('5.0.2'),
    installation: {},
    configs,
    get cluster() {
      return modelOf((pool) => details.schema && configs.get(pool));
    },
  };
  function start(onChange = () => {}) {
    const {
      machines: value,
      machinesCause: cause = 'forbidden',
      otherMachines,
      otherPools,
      mayEdit,
    } = cluster;
    const neighbours = { machines: otherMachines, pools: otherPools };
    const sighting = {
      cluster: modelOf(() => undefined),
      machines: value ? { value } : { cause },
      neighbours,
      mayEdit,
    };
    return new Survey(sighting, hetzner.transport, onChange);
  }

  async function look() {
    const survey = start();
    survey.complete(details);
    await arrival();
    return survey.view;
  }
  return { hetzner, cluster, details, machines, servers, start, look };
}

export function casesOf({ mismatches }) {
  return Object.fromEntries(
    mismatches.map(({ kind, cases }) => [kind, cases.map((line) => line.split(':')[0])]),
  );
}
