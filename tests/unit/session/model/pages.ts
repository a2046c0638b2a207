// A cluster's page and a template's dialog behind one interface, each with what its Rancher would store.
import { OTHER_TOKEN, TOKEN } from '../../../../sandbox/hetzner';
import { openCluster } from '../../support/cluster';
import { openTemplate } from '../../support/forms';
import { arrival, Hetzner, OURS, THEIRS } from '../../support/hetzner';

const REVOKED = 'REVOKED'.padEnd(64, 'x');

export const TOKENS = [TOKEN, OTHER_TOKEN, REVOKED];

function hetznerWith({ down = [], slow = [] }) {
  return Object.assign(new Hetzner(), { down: new Set(down), slow: new Set(slow) });
}

function poolOf(form, { config, labels, quantity, isNew = false }) {
  const pool = {
    form,
    isNew,
    stored: { config, labels, quantity },
    around: { labels, quantity },
    touched: new Set(),
    /** Kubernetes takes the changes as they are, and fills a new config's absent keys. */
    held: () => ({ ...(isNew && NEW_CONFIG_DEFAULTS), ...pool.stored.config, ...form.changes }),
    change(change) {
      Object.assign(pool.around, change);
      form.resize(change);
    },
    moveOn(change) {
      pool.stored.config = { ...pool.stored.config, ...change };
      form.moveOn(change);
    },
  };
  return pool;
}

const NEW_CONFIG_DEFAULTS = {
  existingKeyId: '0',
  sshUser: 'root',
  sshPort: '22',
  waitOnError: '0',
  waitOnPolling: '1',
  waitForRunningTimeout: '0',
};

export async function clusterPage({ pools, trouble = {} }) {
  const stored = pools.map((pool) => ({ ...pool, config: { ...pool.config, userDataFromFile: true } }));
  const entryOf = ({ config, labels, quantity, isNew }, index) => ({
    pool: { name: `pool${index}`, labels, quantity },
    config,
    isNew,
  });
  const { session, hetzner, forms, add, switchTo } = await openCluster(stored.map(entryOf), {
    hetzner: hetznerWith(trouble),
  });
  const page = {
    engine: 'rke2',
    session,
    hetzner,
    members: forms.map((form, index) => poolOf(form, stored[index])),
    accesses: [OURS, THEIRS, 'cattle-global-data:cc-revoked'],
    storedAccess: OURS,
    access: OURS,
    switchTo: (access) => switchTo((page.access = access)),
    retry: () => session.retry('0'),
    refresh: () => session.refresh('0'),
    addPool() {
      const added = { config: {}, labels: {}, quantity: 1, isNew: true };
      page.members.push(poolOf(add(entryOf(added, page.members.length)), added));
    },
    reopen: ({ stored: copy }) => clusterPage({ pools: [copy] }),
  };
  return page;
}

export async function templatePage({ config, labels, mode = 'edit', access = TOKEN, trouble = {} }) {
  const isCredential = (each) => !TOKENS.includes(each);
  const account = isCredential(access) ? {} : { apiToken: access };
  const stored = { config: mode === 'create' ? {} : { ...config, ...account }, labels };
  const { session, hetzner, save, moveOn, padded } = await openTemplate({
    mode,
    stored: mode === 'create' ? undefined : stored.config,
    nodeLabels: labels,
    credentialId: isCredential(access) ? access : '',
    hetzner: hetznerWith(trouble),
  });
  const template = {
    form: session,
    isNew: mode !== 'edit',
    stored,
    around: { labels },
    touched: new Set(),
    held: save,
    padded,
    change(change) {
      if (change.labels) session.setNodeLabels(change.labels);
      template.around.labels = change.labels ?? template.around.labels;
    },
    moveOn(change) {
      stored.config = { ...stored.config, ...change };
      moveOn(change);
    },
  };
  const page = {
    engine: 'rke1',
    session,
    hetzner,
    members: [template],
    accesses: [...TOKENS, OURS, THEIRS],
    storedAccess: access,
    access,
    switchTo(next) {
      page.access = next;
      session.pickCredential(isCredential(next) ? next : '');
      if (!isCredential(next)) session.typeToken(next);
      session.connect();
      template.touched.add('apiToken');
      return arrival();
    },
    retry: () => session.connect(),
    refresh: () => session.refresh(),
    addPool() {},
    reopen: () => templatePage({ ...stored, access }),
  };
  if (mode === 'create') await page.switchTo(access);
  return page;
}
