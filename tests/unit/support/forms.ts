import { schemaOf } from '../../../core/driver/schema';
import { FormSession } from '../../../core/form/session';
import { templatePayload } from '../../../core/form/template-payload';
import { TOKEN } from '../../../sandbox/hetzner';
import { accept, merge, show } from '../../../sandbox/rancher/norman';
import { makeSchemas } from '../../../sandbox/rancher/schemas';

export const SOUND = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };

export function sessionOf({ store = undefined, release = '5.0.2', ...options } = {}) {
  const session = new FormSession({
    engine: 'rke1',
    mode: options.stored ? 'edit' : 'create',
    schema: schemaOf(release),
    stored: {},
    mirrorsLabels: true,
    ...options,
  });
  session.connect(store);
  return session;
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

/** Opens a template as the fake Rancher shows it. `save` gives the config that it then stores. */
export function openTemplate({ release = '5.0.2', stored = undefined, privateToken = false, ...options }) {
  const schemas = makeSchemas({ schema: schemaOf(release), privateToken, nullableLists: true });
  const rules = { schemas, keepsEmptyLists: true };
  const type = 'nodeTemplate';
  const shown = stored && show(rules, type, { hetznerConfig: stored }).hetznerConfig;
  const session = sessionOf({ release, ...(shown && { stored: shown }), ...options });
  const mode = options.mode ?? (stored ? 'edit' : 'create');

  function save() {
    const body = { hetznerConfig: JSON.parse(JSON.stringify(templatePayload(session, mode))) };
    if (mode !== 'edit') return accept(rules, type, body, 'create').hetznerConfig;
    return merge(rules, type, { hetznerConfig: stored }, accept(rules, type, body, 'update')).hetznerConfig;
  }
  return { session, save };
}
