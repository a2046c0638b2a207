import { CredentialAccess } from '../core/facts';
import { TemplateSession, type Change } from '../core/forms';
import { CloudCredentials } from './cloud-credentials';
import { Ember } from './host/ember';
import { LabelReports } from './host/label-reports';
import { schemaFields, templateOf, type GlobalStore, type NodeTemplate } from './host/rancher';
import { Saving } from './saving';
import { UnfinishedInput } from './unfinished-input';

export interface OpenForm {
  session: TemplateSession;
  access: CredentialAccess;
  credentials: CloudCredentials;
  labelReports: LabelReports;
  saving: Saving;
  unfinished: UnfinishedInput;
}

interface Listeners {
  /** Something outside the session has changed. */
  onChange(): void;
  /** The session and the model have taken over these changes from Rancher's copy. */
  onNews(news: Change[]): void;
}

/** `editing` is also true for a clone, even of another driver's template. */
export function openForm(
  model: NodeTemplate,
  editing: boolean,
  rancher: GlobalStore,
  listeners: Listeners,
): OpenForm {
  const isCopy = editing && Boolean(Ember.get(model, 'hetznerConfig'));
  const copyMode = model.id ? 'edit' : 'clone';
  const template = templateOf(model);
  const access = new CredentialAccess({
    fetch: (url, init) => window.fetch(url, init),
    cookies: () => document.cookie,
  });
  const session = new TemplateSession({
    mode: isCopy ? copyMode : 'create',
    schema: schemaFields(rancher, 'hetznerconfig'),
    // The picker's drivers share one model, so a new template may carry another driver's credential.
    opened: isCopy ? template : { ...template, config: {}, credentialId: '' },
    transport: access,
  });
  const unfinished = new UnfinishedInput(listeners.onChange);
  return {
    session,
    access,
    unfinished,
    credentials: new CloudCredentials(session, rancher, unfinished, listeners.onChange),
    labelReports: new LabelReports(template.labels),
    saving: new Saving(session, model, rancher, unfinished, listeners),
  };
}
