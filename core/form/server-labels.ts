import { formatLabel, type NodeLabels } from '../labels/grammar';
import { mirrorable, mirrorChanges } from '../labels/mirror';
import { cleanLabelRows } from './input';

/**
 * `serverLabel` while it is edited: entries linked to node labels, and the user's own rows.
 * It is worked out from the starting point each time, so a half-typed key never destroys an entry.
 */
export class ServerLabels {
  /** The entries that no node label stands behind, as typed. */
  rows: string[];
  private readonly untouchedRows: string[];
  private readonly start: readonly string[];
  private readonly startNodeLabels: NodeLabels;
  private readonly linked: string[];

  constructor(entries: readonly string[], nodeLabels: NodeLabels) {
    this.start = entries;
    this.startNodeLabels = nodeLabels;
    this.linked = mirrorable(nodeLabels).map(formatLabel);
    this.rows = this.untouchedRows = entries.filter((entry) => !this.linked.includes(entry));
  }

  entries(nodeLabels: NodeLabels): string[] {
    return mirrorChanges(this.withOwnRows(), this.startNodeLabels, nodeLabels);
  }

  private withOwnRows(): readonly string[] {
    if (this.rows === this.untouchedRows) return this.start;
    const entries = cleanLabelRows(this.rows);
    this.start.forEach((entry, position) => {
      if (this.linked.includes(entry) && !entries.includes(entry)) entries.splice(position, 0, entry);
    });
    return entries;
  }
}
