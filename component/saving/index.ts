import type { TemplateSession } from '../../core/session/template-session';
import { REPORT_DELAY_MS } from '../host/label-reports';
import { reasonOf, type NodeTemplate } from '../host/rancher';
import { Ember } from '../host/ember';
import type { UnfinishedInput } from '../unfinished-input';

/** How a template gets to Rancher: as a new one, or over the stored one. */
export interface Write {
  /** Asks Rancher what it holds now. Resolves to a message if the user has to know of it before saving. */
  lookFirst(): Promise<string | undefined>;
  /** The options for the model's `save`. */
  request(): object;
}

const INTERRUPTED = 'The form changed while it was being checked, so nothing was saved. Save again.';

/** What happens between a press on Save and the request, and why it stopped if it did. */
export class Saving {
  private isInterrupted = false;
  private isBlocked = false;
  /** Stays until the next Save. */
  private notice?: string;
  /** The state of the form about which the user has been told the doubts. */
  private doubted?: string;

  constructor(
    private readonly session: TemplateSession,
    private readonly model: NodeTemplate,
    private readonly write: Write,
    private readonly unfinished: UnfinishedInput,
    private readonly onChange: () => void,
  ) {}

  /** Why the last Save stopped. A reason goes when its cause does, and a later fault waits for the next Save. */
  refusals(): string[] {
    const blockers = this.isBlocked ? this.blockers : [];
    this.isBlocked = blockers.length > 0;
    const { doubts } = this.session.summary;
    const isAsking = doubts.length > 0 && this.doubted === this.state;
    return [
      ...(this.notice ? [this.notice] : []),
      ...blockers,
      ...(isAsking ? [...doubts, 'Nothing was saved yet. To go ahead all the same, save again.'] : []),
    ];
  }

  /** What is typed while Save waits is unchecked, and may be half done. */
  interrupt(): void {
    this.isInterrupted = true;
  }

  /** Never rejects, which would leave the button on "Saving..." for good. */
  async check(passesHostChecks: () => boolean): Promise<boolean> {
    this.isInterrupted = false;
    this.isBlocked = false;
    this.notice = undefined;
    this.onChange();
    try {
      this.notice = await this.waitForAnswers();
      if (this.isInterrupted) {
        this.notice ??= INTERRUPTED;
        return false;
      }
      this.isBlocked = this.blockers.length > 0;
      return !this.notice && passesHostChecks() && !this.isBlocked && this.confirmDoubts();
    } catch (error) {
      this.notice = `The form could not check the template (${reasonOf(error)}), so nothing was saved. Save again.`;
      return false;
    }
  }

  request(): object {
    return this.write.request();
  }

  private get blockers(): string[] {
    const unnamed = this.model.name?.trim() ? [] : ['The template needs a name. Enter one.'];
    return [...new Set([...unnamed, ...this.unfinished.sentences, ...this.session.summary.blockers])];
  }

  private get state(): string {
    return JSON.stringify([this.session.template, this.session.summary.doubts]);
  }

  /** Hetzner can take seconds, so Rancher is asked after it, and as close to the write as can be. */
  private async waitForAnswers(): Promise<string | undefined> {
    await new Promise<void>((resolve) => Ember.run.later(resolve, REPORT_DELAY_MS));
    await this.settle();
    const notice = await this.write.lookFirst();
    await this.settle();
    return notice;
  }

  /** Settling sends the token to Hetzner, which is not for one that is still being typed. */
  private async settle(): Promise<void> {
    if (!this.isInterrupted) await this.session.settle();
  }

  /** A second Save of the same form is the user's word. */
  private confirmDoubts(): boolean {
    const wasTold = this.doubted === this.state;
    this.doubted = this.state;
    return wasTold || this.session.summary.doubts.length === 0;
  }
}
