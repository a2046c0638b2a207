import type { AccountView, FormView, Problem, Section } from '../core/forms';
import type { CredentialsView } from './cloud-credentials';
import type { OpenForm } from './open-form';

/** The view, sorted into the places of the Ember form. */
export interface Screen {
  view: FormView;
  account: AccountView;
  credentials: CredentialsView;
  /** False on a new template's token step. */
  isOpen: boolean;
  /** The rest is rendered, hidden, as soon as there is a token, so that it is ready when the replies are. */
  isRendered: boolean;
  isConnecting: boolean;
  canRefresh: boolean;
  driverSections: (Section & { startsOpen: boolean })[];
  labelSection?: Section;
  /** Shown under the account. The token step asks for a token by itself. */
  topProblems: Problem[];
  /** Why the last Save stopped, as far as that still holds. */
  refusals: string[];
}

export function screenOf({ session, credentials, saving }: OpenForm, wasOpen: boolean): Screen {
  const { view, account } = session;
  const { status } = view.connection;
  const isOpen = wasOpen || session.mode !== 'create' || status === 'ready' || status === 'failed';
  return {
    view,
    account,
    credentials: credentials.view,
    isOpen,
    isRendered: isOpen || status === 'loading' || (status === 'none' && account.token !== ''),
    isConnecting: status === 'loading',
    canRefresh: isOpen && status !== 'none' && status !== 'rejected',
    driverSections: view.sections
      .filter(({ id }) => id !== 'labels')
      .map((section) => ({
        ...section,

        startsOpen: section.isInUse || ['server', 'access'].includes(section.id),
      })),
    labelSection: view.sections.find(({ id }) => id === 'labels'),
    topProblems: [...(isOpen ? view.accountProblems : []), ...view.generalProblems],
    refusals: saving.refusals(),
  };
}
