import type { Key } from '../driver/fields';
import type { Release } from '../driver/releases';
import type { Selection } from '../labels/selection';
import type { Capacity } from '../model/capacity';
import type { Finding } from '../model/finding';

// All that a form shows. Every string here is plain text and must be rendered as such.

/** A finding, without the values that it is about. */
export interface Problem extends Pick<Finding, 'code' | 'severity' | 'field' | 'repair'> {
  /** The cause and the way out. */
  message: string;
  /** What stands beside the field: without a way out that the repair's button gives, and with why it does not block. */
  text: string;

  /** False for warnings, and for errors that were already stored. */
  blocks: boolean;
}

export interface Choice {
  value: string;
  label: string;
  group?: string;
}

interface ControlBase {
  /** What a session's `edit` takes, and the end of the test id. */
  key: Key;
  label: string;
  help: string;
  /** Left empty, it blocks saving. */
  required: boolean;
  /** Takes a whole row rather than half of one. */
  wide: boolean;
  problems: Problem[];
}

/** A list that failed or was never asked for turns `select` into `text`, and `multi` into `rows`. */
export type ControlState =
  /** With `takesNewName`, a name that is typed into the search box can be chosen too. */
  | { kind: 'select'; value: string; choices: Choice[]; loading: boolean; takesNewName: boolean }
  /** `choices` leaves out what is `chosen`. `placeholder` names what is used while nothing is. */
  | {
      kind: 'multi';
      value: string[];
      chosen: Choice[];
      choices: Choice[];
      loading: boolean;
      placeholder?: string;
    }
  | { kind: 'toggle'; value: boolean }
  | { kind: 'text' | 'code'; value: string; placeholder: string }
  /** Holds the rows as typed, blank ones too. */
  | { kind: 'rows'; value: string[]; placeholder: string }
  | { kind: 'unavailable'; reason: string };

export type Control = ControlBase & ControlState;

export type SectionId = 'server' | 'access' | 'cloudInit' | 'labels' | 'advanced';

export interface Section {
  id: SectionId;
  title: string;
  detail: string;
  controls: Control[];
  /** Something in it is set or wrong, so it should not start closed. */
  isInUse: boolean;
}

export interface FlagLine {
  text: string;
  change?: 'added' | 'removed';
}

export interface FlagPreview {
  command: string;
  lines: FlagLine[];
  minimumRelease?: Release;
  /** The oldest driver, and what else someone should know before saving. */
  notes: string[];
  /** Set when an edit adds a flag that a cluster's older driver binary may not know. */
  oldBinaryNote?: string;
}

export interface Connection {
  /** `ready` once a server can be picked, even if other lists are still loading or have failed. */
  status: 'none' | 'loading' | 'ready' | 'rejected' | 'failed';
  /** One message for each kind of failure. A session's `retry` asks again. */
  failures: string[];
  /** The cloud credential that cannot be used until the user has made the choice about their cookie. */
  refusedCredential?: string;
  /** Some list is on its way. */
  isBusy: boolean;
}

export interface Change {
  /** Absent for what is no key of a config. */
  key?: Key;
  label: string;
  /** Such as "cx23 → cx33". */
  detail: string;
}

/** What saving an edited pool will do. */
export interface ReplacementView {
  /** Such as "3 nodes". Absent where the pool has none. */
  nodes?: string;
  summary: string;
  changes: Change[];
  /** Set while stored errors remain, which the new nodes will meet. */
  warning?: string;
}

export interface FormView {
  connection: Connection;
  sections: Section[];
  /** Every problem, for the review. Each also has exactly one place: a control, a failure, or a list below. */
  problems: Problem[];
  accountProblems: Problem[];
  labelProblems: Problem[];
  generalProblems: Problem[];
  /** What could not be checked, and why. */
  unchecked: string[];
  /** What Rancher has stored since the form opened, by a half-done save or someone else's edit. */
  savedMeanwhile: Change[];
  /** The server labels that follow the node labels, which the `serverLabel` control leaves out. */
  mirroredLabels: readonly string[];
  selections: Selection[];
  flags: FlagPreview;
  price?: string;
  replacement?: ReplacementView;
  capacity?: Capacity;
}

/** What belongs beside the Save button. Where there are pools, each sentence names its own. */
export interface SaveSummary {
  /** Why nothing can be saved yet. */
  blockers: string[];
  unchecked: string[];
  /** What must not be saved without a second word from the user, besides the replacements. */
  doubts: string[];
  /** The pools whose nodes will be replaced. */
  replacements: (ReplacementView & { pool: string })[];
}
