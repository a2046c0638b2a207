import type { Config } from '../driver/config';
import type { Write } from '../plan/plan';
import type { Change, SaveSummary } from '../view/form-view';

/** What someone must have seen before it is saved. */
export interface Question extends Pick<SaveSummary, 'replacements' | 'doubts'> {
  /** What Rancher turned out to hold when Save was pressed, where the form showed something else. */
  news: Change[];
}

/** What a form does for a save. Each method rejects with a `RequestFailure` or a `Refusal`. */
export interface SaveHost {
  /** Reads all that is stored, and hands it to the session. Resolves to what the user has yet to see of it. */
  read(): Promise<Change[]>;
  /** What speaks against saving besides the plan's own findings. */
  objections(): string[];
  ask(question: Question): Promise<boolean>;
  /** Sends one write. Resolves to the driver's keys in Rancher's reply, where that has any. */
  write(write: Write): Promise<Config | undefined>;
  /** Whether Rancher holds the very object that this write was to create. */
  holds(creation: Write): Promise<boolean>;
  /** Deletes a machine config or a Secret, after it has made sure that the stored cluster does not name it. */
  discard?(write: Write): Promise<void>;
  /** What is saved besides the plan's writes. A yes holds only while that stays the same too. */
  rest?(): unknown;
}

/** Stops a save with sentences for the user. */
export class Refusal extends Error {
  constructor(readonly reasons: string[]) {
    super(reasons.join(' '));
  }
}

/** Rancher refused a request, or its reply is lost. */
export class RequestFailure extends Error {
  /** Without a status there was no reply. The message becomes part of a sentence. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message.replace(/\.$/, ''));
  }

  /** The write may have taken effect. */
  get isUnclear(): boolean {
    return !this.status || this.status >= 500;
  }

  /** A gateway or the browser gave up, so the request may even now be on its way. */
  get mayStillArrive(): boolean {
    return !this.status || this.status > 500;
  }
}
