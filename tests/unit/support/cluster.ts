import { CLUSTER_RULES } from '../../../core/checks';
import { Accounts } from '../../../core/session/accounts';
import { PoolsSession } from '../../../core/session/pools-session';
import { schemaOf } from '../../../sandbox/driver';
import { formOf } from './forms';
import { arrival, Hetzner, OURS } from './hetzner';

const SOUND_SPEC = {
  kubernetesVersion: 'v1.33.4+rke2r1',
  cloudCredentialSecretName: 'cattle-global-data:cc-abcde',
};

/** A pool of another driver holds every role, so that a test's own pools need none but the worker's. */
const OTHER_POOLS = [
  { pool: { name: 'elsewhere', quantity: 1, etcdRole: true, controlPlaneRole: true, workerRole: true } },
];

/**
 * A cluster's page as the Dashboard drives it. Each of `pools` is `{ pool, config, isNew }`, and is known by its
 * position.
 */
export async function openCluster(
  pools,
  {
    hetzner = new Hetzner(),
    cluster = {},
    facts = { otherPools: OTHER_POOLS },
    credentialId = OURS,
    ...options
  } = {},
) {
  const accounts = new Accounts(hetzner.transport);
  const session = new PoolsSession({
    engine: 'rke2',
    rules: CLUSTER_RULES,
    schema: schemaOf('5.0.2'),
    accounts,
    ...options,
  });
  const members = [];
  let account = { credentialId };

  const spec = { ...SOUND_SPEC, ...cluster };
  const show = () =>
    session.show(structuredClone({ members, cluster: { ...facts, stored: spec, current: spec } }));

  function add({ pool, config = {}, isNew = false }) {
    const [id, setting] = [
      String(members.length),
      { account, pool: { workerRole: true, ...pool }, hasHiddenToken: true },
    ];
    const member = { id, mode: isNew ? 'create' : 'edit', config, stored: setting, current: setting };
    members.push(member);
    show();
    return Object.assign(formOf(session, id), {
      /** An edit in Rancher's own controls. */
      resize(change) {
        member.current = { account, pool: { ...member.current.pool, ...change }, hasHiddenToken: true };
        show();
      },
      /** Rancher's copy changes, by a half-done save or someone else's edit. */
      moveOn(change) {
        member.config = { ...member.config, ...change };
        show();
      },
    });
  }

  function switchTo(id) {
    account = { credentialId: id };
    for (const member of members) member.current = { ...member.current, account };
    show();
    return arrival();
  }

  const forms = pools.map(add);
  await arrival();
  return { session, hetzner, forms, add, switchTo };
}
