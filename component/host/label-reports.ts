import { labelsOf, type Label, type NodeLabels } from '../../core/facts';

/** Rancher's label editor reports 250 ms after the last key. */
export const REPORT_DELAY_MS = 300;

/**
 * Makes whole label lists of what Rancher's label editor reports. It reports once by itself after rendering,
 * and leaves out labels that it does not show, so taking its word would delete those.
 */
export class LabelReports {
  private hidden: Label[] = [];
  private isTouched = false;

  constructor(private initial: NodeLabels) {}

  /** For a new editor, which starts from these labels. */
  restart(initial: NodeLabels): void {
    this.initial = initial;
    this.isTouched = false;
  }

  touch(): void {
    this.isTouched = true;
  }

  complete(rows: Label[]): Label[] {
    const lacking = ({ key }: Label): boolean => !rows.some((row) => row.key === key);
    if (!this.isTouched) this.hidden = labelsOf(this.initial).filter(lacking);
    return [...this.hidden.filter(lacking), ...rows];
  }
}
