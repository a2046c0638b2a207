import { mergedList } from '../common/difference';
import { imagePatch } from '../driver/compatibility';
import {
  filtered,
  hasSameEffect,
  idOf,
  isDigits,
  isSameData,
  keysOf,
  listOf,
  textOf,
  type ByKey,
  type Config,
} from '../driver/config';
import type { Key } from '../driver/fields';
import { hasField, type DriverSchema } from '../driver/schema';
import { imageOf, imageReferenceOf } from '../hetzner/lookup';
import { referenceOf } from '../hetzner/references';
import { cleanRows, readTyped, showsText, type Basis, type Typed } from './typing';

/** What a person typed, which is shown as it is and cleaned for saving, or a value to store as it is. */
export type Entry = { typed: Typed } | { exact: unknown };

/** A key without an entry stays exactly as Rancher holds it. */
export type Entries = Readonly<ByKey<Entry>>;

export interface EntryBasis extends Basis {
  schema: DriverSchema;
  /** Leaving a value alone takes the default, so even an entry that changes nothing is a choice. */
  hasDefaults: boolean;
}

/** One control stands for `image` and `imageId`. */
function readImage(typed: string, { start, schema }: EntryBasis): Config {
  const stored = imageReferenceOf(start);
  const reference = cleanRows([typed]).join(' ');
  if (showsText('image', typed, stored) || reference === stored) return {};

  if (isDigits(reference) && hasField(schema, 'imageId')) return imagePatch({ id: reference });
  return idOf(start, 'imageId') ? imagePatch({ name: reference }) : { image: reference };
}

function patchOf(key: Key, entry: Entry, basis: EntryBasis): Config {
  if ('exact' in entry) return { [key]: entry.exact };
  return key === 'image'
    ? readImage(String(entry.typed), basis)
    : { [key]: readTyped(key, entry.typed, basis) };
}

/** A key outside the schema is never added. In a pool, one that is stored can be emptied. */
export function writable(values: Config, { schema, engine, start }: EntryBasis): Config {
  const isEmptied = (key: Key): boolean =>
    engine === 'rke2' && values[key] === '' && textOf(start, key) !== '';
  return filtered(values, (key) => hasField(schema, key) || isEmptied(key));
}

/** The values that the entries ask for. */
export function enteredValues(entries: Entries, basis: EntryBasis): Config {
  const { image, ...others } = entries;
  // An image also clears the architecture, but not one that was chosen in its own control.
  const values: Config = image ? patchOf('image', image, basis) : {};
  for (const key of keysOf(others)) {
    const entry = entries[key];
    if (entry) Object.assign(values, patchOf(key, entry, basis));
  }
  return writable(values, basis);
}

function changesNothing(key: Key, entry: Entry, basis: EntryBasis): boolean {
  const patch = patchOf(key, entry, basis);
  return keysOf(patch).every((each) => hasSameEffect(patch[each], basis.start[each]));
}

/** A trailing space or a blank row changes nothing either, but has to stay on show while it is typed. */
function looksUntouched(key: Key, typed: Typed, { start }: EntryBasis): boolean {
  if (typeof typed === 'boolean') return true;
  if (typeof typed === 'string') {
    return showsText(key, typed, key === 'image' ? imageReferenceOf(start) : textOf(start, key));
  }
  const stored = listOf(start, key);
  return (
    typed.length === stored.length && typed.every((row, index) => showsText(key, row, stored[index] ?? ''))
  );
}

function withEntry(entries: Entries, key: Key, entry: Entry, basis: EntryBasis): Entries {
  const others = filtered(entries, (other) => other !== key);
  const isTakenBack =
    !basis.hasDefaults &&
    changesNothing(key, entry, basis) &&
    ('exact' in entry || looksUntouched(key, entry.typed, basis)) &&
    // Without its own entry, the stored architecture would give way to the picked image.
    !(key in enteredValues(others, basis));
  return isTakenBack ? others : { ...entries, [key]: entry };
}

function withImage(entries: Entries, typed: Typed, basis: EntryBasis): Entries {
  const { start, catalogue } = basis;
  // A repair may leave the control as it was. Picking what that shows must not undo the repair.
  const isRepaired = [entries.image, entries.imageId].some((entry) => entry && 'exact' in entry);
  if (isRepaired && typed === imageReferenceOf({ ...start, ...enteredValues(entries, basis) }))
    return entries;

  // An app is offered by id, but can be stored by name. A system image's id would pin its architecture.
  const stored = imageOf(start, catalogue);
  const isStoredApp = stored?.type === 'app' && stored.id === typed;
  const others = filtered(entries, (key) => key !== 'imageId');
  return withEntry(others, 'image', { typed: isStoredApp ? imageReferenceOf(start) : typed }, basis);
}

/** A pick is settled at once. Read against another project's lists, it might no longer name the stored value. */
export function withTyped(entries: Entries, key: Key, typed: Typed, basis: EntryBasis): Entries {
  if (key === 'image') return withImage(entries, typed, basis);
  const list = referenceOf(key)?.list;
  const isPicked = list !== undefined && basis.catalogue[list] !== undefined;
  return withEntry(entries, key, isPicked ? { exact: readTyped(key, typed, basis) } : { typed }, basis);
}

export function withExact(entries: Entries, patch: Config, basis: EntryBasis): Entries {
  // A patch may set only one of the keys that a typed image stands for.
  const hasImage = entries.image !== undefined && ('image' in patch || 'imageId' in patch);
  const values = { ...(hasImage && enteredValues({ image: entries.image }, basis)), ...patch };
  return keysOf(values).reduce((next, key) => withEntry(next, key, { exact: values[key] }, basis), entries);
}

/**
 * Lays the entries over a newer copy. What is stored by now is no edit any more, and a list takes both sides' changes.
 *
 *   opened  firewalls [a, b]    this edit  [a, c]    stored since  [a, b, d]    result  [a, d, c]
 */
export function rebased(entries: Entries, from: EntryBasis, to: EntryBasis): Entries {
  const isMoved = (key: Key): boolean => !isSameData(from.start[key], to.start[key]);
  const values = enteredValues(entries, from);
  const kept = filtered(entries, (key) => {
    const entry = entries[key] as Entry;
    const isAffected = isMoved(key) || (key === 'image' && isMoved('imageId'));
    return !isAffected || !(changesNothing(key, entry, from) || changesNothing(key, entry, to));
  });

  const merged: Config = {};
  for (const key of keysOf(kept).filter((each) => isMoved(each) && Array.isArray(values[each]))) {
    merged[key] = mergedList(listOf(from.start, key), listOf(values, key), listOf(to.start, key));
  }
  return withExact(kept, merged, to);
}
