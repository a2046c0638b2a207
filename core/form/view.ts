import type { Problem } from '../checks/problem';
import type { Selection } from '../labels/selection';

// All that a form shows. Every string here is plain text and must be rendered as such.

export interface ShownProblem extends Problem {
  /** False for warnings, and for errors that were already stored. */
  blocks: boolean;
}

export interface Choice {
  value: string;
  label: string;
  group?: string;
}

interface ControlBase {
  /** The config key: the first argument of `FormSession.edit`, and the end of the test id. */
  key: string;
  label: string;
  help: string;
  required: boolean;
  /** Takes a whole row rather than half of one. */
  wide: boolean;
  problems: ShownProblem[];
}

/** A list that failed or was never asked for turns `select` into `text`, and `multi` into `rows`. */
export type ControlState =
  | { kind: 'select'; value: string; choices: Choice[]; loading: boolean }
  /** `choices` leaves out what is `chosen`. */
  | { kind: 'multi'; value: string[]; chosen: Choice[]; choices: Choice[]; loading: boolean }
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
  minimumRelease?: string;
  /** The oldest driver, and what else someone should know before saving. */
  notes: string[];
  /** Set when an edit adds a flag that a cluster's older driver binary may not know. */
  oldBinaryNote?: string;
}

export interface Connection {
  /** `ready` once a server can be picked, even if other lists are still loading or have failed. */
  status: 'none' | 'loading' | 'ready' | 'rejected' | 'failed';
  /** One message for each kind of failure. `FormSession.retry` asks again. */
  failures: string[];
}

export interface FormView {
  connection: Connection;
  sections: Section[];
  problems: ShownProblem[];
  /** The problems that are beside no control: those of the token, the node labels and the driver. */
  otherProblems: ShownProblem[];
  /** The server labels that follow the node labels, which the `serverLabel` control leaves out. */
  mirroredLabels: string[];
  selections: Selection[];
  flags: FlagPreview;
  price?: string;
}
