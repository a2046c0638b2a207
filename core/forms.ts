// What a form, the tab or a report needs: its session, its save, and what it shows.

export { Accounts } from './session/accounts';
export { ClusterSession, type Controls } from './session/cluster-session';
export { Refusal, RequestFailure, type Question, type SaveHost } from './session/host';
export { provide, rereadProject } from './session/own-resources';
export { Saver, type SaveResult } from './session/save';
export type { Surroundings } from './session/session';
export { Survey, type Details, type Sighting, type SurveyView } from './session/survey';
export { TemplateSession, type ShownTemplate } from './session/template-session';
export type { AccountView } from './view/account';
export { clusterViewOf, ipStackOf, type ClusterView } from './view/cluster-view';
export { COOKIE_CHOICE } from './view/connection';
export { describeCost } from './view/cost';
export { fleetStatusOf, type ClusterStatus, type Sighted } from './view/fleet';
export type { Leftover } from './view/fleet/leftovers';
export type {
  Change,
  Choice,
  Control,
  ControlState,
  FormView,
  Problem,
  ReplacementView,
  SaveSummary,
  Section,
  SectionId,
} from './view/form-view';
export { clusterNews, isNews } from './view/news';

export { formViewOf } from './view/present';
export { countNodes, describeReplacements } from './view/replacement';
export { completedChoice, namedChoices, newChoice, searchChoices } from './view/search';
export { saveSummaryOf } from './view/summary';
export type { BalancerView } from './view/tab/balancers';
export { formatSum } from './view/tab/costs';
export { MISMATCH_KINDS, type Mismatch } from './view/tab/mismatches';
export { outlookOf, type Fix, type Outlook } from './view/tab/outlook';
export type { ServerRow, Totals } from './view/tab/rows';
