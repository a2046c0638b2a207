import { driverOfSchema } from '../../../core/driver/schema';
import { installedDriver } from '../../../core/driver/identify';
import { withPools } from '../../../core/model/cluster';
import { Accounts } from '../../../core/session/accounts';
import { ClusterSession } from '../../../core/session/cluster-session';
import { clusterProblemsOf } from '../../../core/view/cluster-view';
import { formViewOf } from '../../../core/view/present';
import { saveSummaryOf } from '../../../core/view/summary';
import { schemaOf } from '../../../sandbox/driver';
import { arrival, Hetzner, OURS } from './hetzner';

/** A pool of another driver holds every role, so that a test's own pools need none but the worker's. */
const OTHER_POOLS = [
  { pool: { name: 'elsewhere', quantity: 1, etcdRole: true, controlPlaneRole: true, workerRole: true } },
];

/** One template or pool of a session. `opened` is its config when the form opened. */
export function formOf(session, id, opened = session.outcomeOf(id).member.config) {
  return {
    get view() {
      return formViewOf(session.outcomeOf(id), session.plan, opened);
    },
    get clusterProblems() {
      return clusterProblemsOf(session.plan);
    },
    get config() {
      return session.outcomeOf(id).config;
    },
    get changes() {
      return session.outcomeOf(id).changes;
    },
    get blockers() {
      return saveSummaryOf(session.plan).blockers;
    },
    edit: (key, value) => session.edit(id, key, value),
    repair: (repair) => session.repair(id, repair),
    undo: () => session.undo(id),
    retry: () => session.retry(id),
  };
}

export function surroundingsOf({ accounts, schema = schemaOf('5.0.2'), installation = {}, now = undefined }) {
  const url = installation.nodeDriver?.spec.url;
  return { accounts, installation, now, driver: url ? installedDriver(schema, url) : driverOfSchema(schema) };
}

/** Gives a session the summary that its form shows. */
export function withSummary(session) {
  return Object.defineProperty(session, 'summary', { get: () => saveSummaryOf(session.plan) });
}

/**
 * A stored cluster's page as the Dashboard drives it. Each of `pools` is `{ pool, config, isNew }`, and is known by its
 * position.
 */
export function clusterPageOf(
  pools,
  { accounts, cluster = {}, facts = { otherPools: OTHER_POOLS }, credentialId = OURS, ...options },
) {
  const { name = '', isRunning = false, otherPools = [], otherUsers = {} } = facts;
  const others = otherPools.map(({ pool, isConfigMissing }, index) => ({
    id: `other ${index}`,
    spec: pool,
    absence: isConfigMissing ? 'missing' : 'other-driver',
  }));
  const [held, shown] = [[], []];
  let pickedId = credentialId;
  const clusterOf = (own, cloudCredentialSecretName) => {
    const spec = { kubernetesVersion: 'v1.33.4+rke2r1', cloudCredentialSecretName, ...cluster };
    const status = { isReady: isRunning, hasNodes: true };
    return structuredClone(
      withPools({ name, namespace: 'fleet-default', spec, status }, [...own, ...others]),
    );
  };
  const state = () => {
    const stored = clusterOf(held, credentialId);
    return [stored, { base: stored, page: clusterOf(shown, pickedId) }];
  };
  const session = withSummary(new ClusterSession(surroundingsOf({ accounts, ...options }), ...state()));
  const show = () => session.show(...state());

  function add({ pool, config = {}, isNew = false }) {
    const id = String(shown.length);
    const spec = {
      workerRole: true,
      drainBeforeDelete: true,
      machineConfigRef: { kind: 'HetznerConfig', name: `nc-${id}` },
      ...pool,
    };
    const stored = { id, spec, config, otherUsers: otherUsers[spec.machineConfigRef.name] };
    const own = { ...stored };
    if (!isNew) held.push(stored);
    shown.push(own);
    show();
    return Object.assign(formOf(session, id), {
      /** An edit in Rancher's own controls. */
      resize(change) {
        own.spec = { ...own.spec, ...change };
        show();
      },
      /** Rancher's copy changes, by a half-done save or someone else's edit. */
      moveOn(change) {
        stored.config = { ...stored.config, ...change };
        show();
      },
    });
  }

  function switchTo(id) {
    pickedId = id;
    show();
    return arrival();
  }

  return { session, forms: pools.map(add), add, switchTo };
}

/** The same, with its lists loaded. */
export async function openCluster(pools, { hetzner = new Hetzner(), ...options } = {}) {
  const page = clusterPageOf(pools, { accounts: new Accounts(hetzner.transport), ...options });
  await arrival();
  return { hetzner, ...page };
}
