import { array, isMapping, object, type Json } from './json';

// Edits of plain data. As in Kubernetes, null is the same as absent, and the order of keys means nothing.

export interface Difference {
  /** The keys that lead to the value. A list counts as one value. */
  path: string[];
  from: unknown;
  /** Undefined where the key is removed. */
  to: unknown;
}

function keysIn(...mappings: unknown[]): string[] {
  return [...new Set(mappings.flatMap((mapping) => Object.keys(object(mapping))))];
}

function childOf(mapping: unknown, key: string): unknown {
  return Object.getOwnPropertyDescriptor(object(mapping), key)?.value ?? undefined;
}

export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isEqual(item, b[index]));
  }
  if (!isMapping(a) || !isMapping(b)) return (a ?? null) === (b ?? null);
  return keysIn(a, b).every((key) => isEqual(childOf(a, key), childOf(b, key)));
}

export function valueAlong(root: unknown, path: readonly string[]): unknown {
  return path.reduce(childOf, root);
}

export function differenceOf(from: unknown, to: unknown, path: string[] = []): Difference[] {
  if (isEqual(from, to)) return [];
  const isEntered = isMapping(to) && (isMapping(from) || (from === undefined && keysIn(to).length > 0));
  if (!isEntered) return [{ path, from, to }];
  return keysIn(from, to).flatMap((key) =>
    differenceOf(childOf(from, key), childOf(to, key), [...path, key]),
  );
}

/** A copy with this value at the path, or without the key for undefined. */
export function withValue(root: unknown, [key = '', ...rest]: readonly string[], value: unknown): Json {
  const child = rest.length ? withValue(childOf(root, key), rest, value) : value;
  const entries = Object.entries({ ...object(root), [key]: child });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

export function withDifference<Data extends object>(root: Data, difference: readonly Difference[]): Data {
  return difference.reduce((data, { path, to }) => withValue(data, path, to) as Data, root);
}

/** Their list, without the entries that we removed and with those that we added. */
export function mergedList<Item>(
  base: readonly Item[],
  ours: readonly Item[],
  theirs: readonly Item[],
): Item[] {
  const isIn = (list: readonly Item[], item: Item): boolean => list.some((each) => isEqual(each, item));
  return [
    ...theirs.filter((item) => isIn(ours, item) || !isIn(base, item)),
    ...ours.filter((item) => !isIn(base, item) && !isIn(theirs, item)),
  ];
}

function mergedValue(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isEqual(base, ours)) return theirs;
  if (isEqual(base, theirs)) return ours;
  if (isMapping(theirs) && (isMapping(ours) || (ours === undefined && isMapping(base)))) {
    const entries = keysIn(theirs, ours).map((key) => [
      key,
      mergedValue(childOf(base, key), childOf(ours, key), childOf(theirs, key)),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (isMapping(ours) && theirs === undefined) return mergedValue(base, ours, {});
  if (!Array.isArray(ours) && !Array.isArray(theirs)) return ours;

  const lists = [array(base), array(ours), array(theirs)] as const;
  const isEditedInPlace = lists.every((list) => list.length === lists[0].length && list.every(isMapping));
  return isEditedInPlace
    ? lists[2].map((item, index) => mergedValue(lists[0][index], lists[1][index], item))
    : mergedList(...lists);
}

/**
 * What we have changed since `base`, laid over their newer copy. Where both changed one value, ours stands.
 *
 *   base    { count: 3, labels: { a: 1 } }
 *   ours    { count: 4, labels: { a: 1 } }
 *   theirs  { count: 3, labels: { a: 1, b: 2 } }
 *   result  { count: 4, labels: { a: 1, b: 2 } }
 */
export function laidOver<Data>(base: Data | undefined, ours: Data, theirs: Data): Data {
  return mergedValue(base, ours, theirs) as Data;
}
