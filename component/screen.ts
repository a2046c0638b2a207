import type { FormView, Section, ShownProblem } from '../core/form/view';
import type { AccountView } from './account';
import type { OpenForm } from './open-form';

/** The view, sorted into the places of the Ember form. */
export interface Screen {
  view: FormView;
  account: AccountView;
  /** False on a new template's token step. */
  isOpen: boolean;
  /** The rest is rendered, hidden, as soon as there is a token, so that it is ready when the replies are. */
  isRendered: boolean;
  isConnecting: boolean;
  driverSections: (Section & { startsOpen: boolean })[];
  labelSection?: Section;
  accountProblems: ShownProblem[];
  labelProblems: ShownProblem[];
}

function isAboutDriver({ code }: ShownProblem): boolean {
  return code === 'driver-unusable';
}

export function screenOf({ mode, session, account }: OpenForm, wasOpen: boolean): Screen {
  const { view } = session;
  const { status } = view.connection;
  const isOpen = wasOpen || mode !== 'create' || status === 'ready' || status === 'failed';
  const isAboutAccount = ({ field, message }: ShownProblem): boolean =>
    isOpen && field === 'apiToken' && !view.connection.failures.includes(message);
  return {
    view,
    account: account.view,
    isOpen,
    isRendered: isOpen || status === 'loading' || (status === 'none' && account.view.token !== ''),
    isConnecting: status === 'loading',
    driverSections: view.sections
      .filter(({ id }) => id !== 'labels')
      .map((section) => ({
        ...section,
        startsOpen: section.isInUse || ['server', 'access'].includes(section.id),
      })),
    labelSection: view.sections.find(({ id }) => id === 'labels'),
    accountProblems: view.otherProblems.filter(
      (problem) => isAboutAccount(problem) || isAboutDriver(problem),
    ),
    labelProblems: view.otherProblems.filter(({ field }) => field === 'labels'),
  };
}
