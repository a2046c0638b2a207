import { plan } from '../../../core/plan';
import { EMPTY_DRAFT } from '../../../core/plan/draft';
import { TEMPLATE_ID } from '../../../core/plan/template';
import { Accounts } from '../../../core/session/accounts';
import { Session } from '../../../core/session/session';
import { TemplateSession } from '../../../core/session/template-session';
import { schemaOf } from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';
import { accept, merge, show } from '../../../sandbox/rancher/norman';
import { makeSchemas } from '../../../sandbox/rancher/schemas';
import { formOf, surroundingsOf, withSummary } from './cluster';
import { arrival, Hetzner } from './hetzner';

export const SOUND = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };

/** The form of a lone config. It has lists only with `accounts`. `update` changes what lies around it. */
export function sessionOf({
  accounts = undefined,
  release = '5.0.2',
  engine = 'rke1',
  stored = undefined,
  mode = stored ? 'edit' : 'create',
  setting = {},
  ...options
} = {}) {
  const templateOf = ({ nodeLabels = {}, ...rest }) => ({
    engine,
    config: stored ?? {},
    labels: nodeLabels,
    credentialId: '',
    ...rest,
  });
  const opened = templateOf(setting);
  const account = accounts && { token: TOKEN };
  const draft = mode === 'view' ? EMPTY_DRAFT : { page: opened, base: stored && opened, account, edits: {} };
  const session = new Session(
    plan,
    { stored: ['edit', 'view'].includes(mode) ? opened : undefined, draft },
    surroundingsOf({
      schema: schemaOf(release),
      accounts: accounts ?? new Accounts(new Hetzner().transport),
      ...options,
    }),
  );
  const update = (change) => session.hold({ ...session.draft, page: templateOf({ ...setting, ...change }) });
  return Object.assign(formOf(session, TEMPLATE_ID), { update });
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
    labels: nodeLabels,
    credentialId,
  });
  const { transport } = hetzner;
  const session = withSummary(
    new TemplateSession({ mode, schema: schemas.hetznerconfig, opened: shown(), transport }),
  );
  Object.defineProperty(session, 'changes', { get: () => session.plan.outcomes[0].changes });
  await arrival();

  function save() {
    const bodies = session.plan.writes.map(({ values }) => ({
      hetznerConfig: JSON.parse(JSON.stringify(values)),
    }));
    if (mode !== 'edit') return accept(rules, type, bodies[0], 'create').hetznerConfig;
    const update = (held, body) => merge(rules, type, held, accept(rules, type, body, 'update'));
    return bodies.reduce(update, { hetznerConfig: stored }).hetznerConfig;
  }

  function moveOn(change, labels = nodeLabels) {
    stored = { ...stored, ...change };
    nodeLabels = labels;
    session.moveOn(shown());
  }
  return { session, hetzner, save, moveOn, padded };
}
