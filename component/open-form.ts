import { textOf } from '../core/driver/config';
import type { DraftOptions } from '../core/form/draft';
import { FormSession } from '../core/form/session';
import { Account } from './account';
import { LabelReports } from './host/label-reports';
import { schemaFields, storedConfigOf, type GlobalStore, type NodeTemplate } from './host/rancher';

export interface OpenForm {
  mode: DraftOptions['mode'];
  session: FormSession;
  account: Account;
  labelReports: LabelReports;
}

/** `editing` is also true for a clone, even of another driver's template. */
export function openForm(model: NodeTemplate, editing: boolean, rancher: GlobalStore): OpenForm {
  const stored = editing ? storedConfigOf(model) : undefined;
  const mode = !stored ? 'create' : model.id ? 'edit' : 'clone';
  const schema = schemaFields(rancher, 'hetznerconfig');
  const nodeLabels = { ...model.labels };
  // The picker's drivers share one model, so a new template may carry another driver's credential.
  const credentialId = (stored && model.cloudCredentialId) || '';
  const hasWriteOnlyToken = mode === 'edit' && !credentialId && schema.apiToken?.type === 'password';

  const session = new FormSession({
    engine: 'rke1',
    mode,
    schema,
    stored: stored ?? {},
    mirrorsLabels: true,
    context: { nodeLabels, hasHiddenToken: hasWriteOnlyToken || credentialId !== '' },
  });
  const token = textOf(stored ?? {}, 'apiToken');
  const account = new Account(session, rancher, { token, credentialId, hasWriteOnlyToken });
  return { mode, session, account, labelReports: new LabelReports(nodeLabels) };
}
