import type { Change, SaveSummary } from './view';

/** What someone must have seen before a cluster is saved. */
export interface SaveReview extends Pick<SaveSummary, 'replacements' | 'doubts'> {
  /** What Rancher turned out to hold when Save was pressed, where the form showed something else. */
  surprises: { pool: string; changes: Change[] }[];
}

export const NOTHING_SAVED = 'Nothing was saved. Your changes are still in the form.';

export function needsConsent({ replacements, doubts, surprises }: SaveReview): boolean {
  return replacements.length + doubts.length + surprises.length > 0;
}

/** Such as "Saving replaces 3 nodes of pool control and 1 node of pool workers." */
export function describeReplacements(replacements: SaveSummary['replacements']): string | undefined {
  const parts = replacements.map(({ nodes, pool }) => `${nodes} of pool ${pool}`);
  return parts.length ? `Saving replaces ${new Intl.ListFormat('en-GB').format(parts)}.` : undefined;
}
