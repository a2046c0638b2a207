import { formatLabel, parseLabel, type NodeLabels } from '../labels/grammar';
import { mirrorable, withLabels } from '../labels/mirror';
import { isReordered } from './typing';

/** How `serverLabel` is tied to the node labels. Where nothing is mirrored, both sets of labels are empty. */
export interface Mirror {
  /** `serverLabel` as it is stored. */
  entries: readonly string[];
  before: NodeLabels;
  after: NodeLabels;
  /** The keys of stored node labels that the user had copied to the servers. */
  copied: readonly string[];
}

function entriesOf(labels: NodeLabels): string[] {
  return mirrorable(labels).map(formatLabel);
}

/** The stored entries that no node label stands behind. The server-label editor holds these. */
export function ownEntries({ entries, before }: Mirror): string[] {
  const linked = entriesOf(before);
  return entries.filter((entry) => !linked.includes(entry));
}

/** The node labels that are on the servers as such: those that were, and those that were changed or copied. */
export function mirroredEntries({ entries, before, after, copied }: Mirror): string[] {
  const unchanged = entriesOf(before);
  return mirrorable(after)
    .filter((label) => {
      const entry = formatLabel(label);
      return entries.includes(entry) || !unchanged.includes(entry) || copied.includes(label.key);
    })
    .map(formatLabel);
}

/**
 * `serverLabel` as it is to be saved. It is worked out from what is stored each time, so a half-typed key never
 * destroys an entry. A mirrored entry keeps its stored place; a new one replaces an own entry with its key.
 *
 *   stored    servers [a=1, lb=web, b=2]    nodes {lb: web}
 *   edited    own     [a=1, b=2]            nodes {lb: api, b: 3, c: 4}
 *   saved     servers [a=1, lb=api, b=3, c=4]
 */
export function savedEntries(own: readonly string[], mirror: Mirror): readonly string[] {
  const linked = entriesOf(mirror.before);
  const mirrored = mirroredEntries(mirror);
  const staysLinked = (entry: string): boolean =>
    linked.includes(entry) && mirrored.some((other) => parseLabel(other)?.key === parseLabel(entry)?.key);

  let entries = own;
  for (const [position, entry] of mirror.entries.entries()) {
    if (!staysLinked(entry) || own.includes(entry)) continue;
    entries = [...entries.slice(0, position), entry, ...entries.slice(position)];
  }
  const isNew = (entry: string): boolean => !linked.includes(entry) || !mirror.entries.includes(entry);
  const saved = withLabels(
    entries,
    mirrored.filter(isNew).flatMap((entry) => parseLabel(entry) ?? []),
  );
  return isReordered(saved, mirror.entries) ? mirror.entries : saved;
}

/** The reverse, for a repair that gives the whole list: which entries are own ones, and which follow the nodes. */
export function splitEntries(
  entries: readonly string[],
  own: readonly string[],
  { after, copied }: Mirror,
): { own: string[]; copied: string[] } {
  const following = mirrorable(after).filter((label) => entries.includes(formatLabel(label)));
  const followed = following.map(formatLabel);
  return {
    own: entries.filter((entry) => own.includes(entry) || !followed.includes(entry)),
    copied: [...new Set([...copied, ...following.map(({ key }) => key)])],
  };
}
