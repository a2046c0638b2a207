import { CLUSTER_RULES, CONFIG_RULES } from '../../../core/checks';
import { clusterProblemsOf } from '../../../core/form/cluster-view';
import { Accounts } from '../../../core/session/accounts';
import { PoolsSession } from '../../../core/session/pools-session';
import { TemplateSession } from '../../../core/session/template-session';
import { schemaOf } from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';
import { accept, merge, show } from '../../../sandbox/rancher/norman';
import { makeSchemas } from '../../../sandbox/rancher/schemas';
import { arrival, Hetzner } from './hetzner';

export const SOUND = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };

/** One member of a session. */
export function formOf(session, id) {
  return {
    get view() {
      return session.viewOf(id);
    },
    get clusterProblems() {
      return clusterProblemsOf(session.evaluation);
    },
    get config() {
      return session.resultOf(id).config;
    },
    get changes() {
      return session.resultOf(id).changes;
    },
    get blockers() {
      return session.summary.blockers;
    },
    edit: (key, value) => session.edit(id, key, value),
    repair: (repair) => session.repair(id, repair),
    undo: () => session.undo(id),
    retry: () => session.retry(id),
  };
}

/** A lone config. It has lists only with `accounts`. `update` changes what lies around it. */
export function sessionOf({
  accounts = undefined,
  release = '5.0.2',
  stored = undefined,
  mode = stored ? 'edit' : 'create',
  setting = {},
  ...options
} = {}) {
  const session = new PoolsSession({
    engine: 'rke1',
    rules: options.engine === 'rke2' ? CLUSTER_RULES : CONFIG_RULES,
    schema: schemaOf(release),
    accounts: accounts ?? new Accounts(new Hetzner().transport),
    ...options,
  });
  const opened = { account: accounts && { token: TOKEN }, ...setting };
  const member = { id: 'only', mode, config: stored ?? {}, stored: opened };
  const update = (change) => session.show({ members: [{ ...member, current: { ...opened, ...change } }] });
  update({});
  return Object.assign(formOf(session, member.id), { update });
}

export function controlsOf(session) {
  return session.view.sections.flatMap(({ controls }) => controls);
}

export function controlOf(session, key) {
  return controlsOf(session).find((control) => control.key === key);
}

export function codesOf(session) {
  return session.view.problems.map(({ code }) => code);
}

/**
 * Opens a template as the fake Rancher shows it. `save` gives the config that it then stores, and `moveOn` stores
 * someone else's change.
 */
export async function openTemplate({
  release = '5.0.2',
  stored = undefined,
  mode = stored ? 'edit' : 'create',
  privateToken = false,
  nodeLabels = {},
  credentialId = '',
  hetzner = new Hetzner(),
}) {
  const schemas = makeSchemas({ schema: schemaOf(release), privateToken, nullableLists: true });
  const rules = { schemas, keepsEmptyLists: true };
  const type = 'nodeTemplate';
  const padded = (hetznerConfig) => show(rules, type, { hetznerConfig }).hetznerConfig;
  const shown = () => ({
    config: stored ? padded(stored) : {},
    nodeLabels,
    credentialId,
  });
  const { transport } = hetzner;
  const session = new TemplateSession({ mode, schema: schemas.hetznerconfig, stored: shown(), transport });
  await arrival();

  function save() {
    const body = { hetznerConfig: JSON.parse(JSON.stringify(session.payload)) };
    if (mode !== 'edit') return accept(rules, type, body, 'create').hetznerConfig;
    return merge(rules, type, { hetznerConfig: stored }, accept(rules, type, body, 'update')).hetznerConfig;
  }

  function moveOn(change, labels = nodeLabels) {
    stored = { ...stored, ...change };
    nodeLabels = labels;
    session.moveOn(shown());
  }
  return { session, hetzner, save, moveOn, padded };
}
