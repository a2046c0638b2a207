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
export type Edit = { typed: Typed } | { exact: unknown };

/** A key without an entry stays exactly as Rancher holds it. */
export type Draft = Readonly<ByKey<Edit>>;

export interface DraftBasis extends Basis {
  schema: DriverSchema;
  /** Leaving a value alone takes the default, so even an entry that changes nothing is a choice. */
  hasDefaults: boolean;
}

/** One control stands for `image` and `imageId`. */
function readImage(typed: string, { start, schema }: DraftBasis): Config {
  const stored = imageReferenceOf(start);
  const reference = cleanRows([typed]).join(' ');
  if (showsText('image', typed, stored) || reference === stored) return {};

  if (isDigits(reference) && hasField(schema, 'imageId')) return imagePatch({ id: reference });
  return idOf(start, 'imageId') ? imagePatch({ name: reference }) : { image: reference };
}

function patchOf(key: Key, edit: Edit, basis: DraftBasis): Config {
  if ('exact' in edit) return { [key]: edit.exact };
  return key === 'image'
    ? readImage(String(edit.typed), basis)
    : { [key]: readTyped(key, edit.typed, basis) };
}

/** A key outside the schema is never added. In a pool, one that is stored can be emptied. */
export function writable(values: Config, { schema, engine, start }: DraftBasis): Config {
  const isEmptied = (key: Key): boolean =>
    engine === 'rke2' && values[key] === '' && textOf(start, key) !== '';
  return filtered(values, (key) => hasField(schema, key) || isEmptied(key));
}

/** The values that the draft asks for. */
export function draftedValues(draft: Draft, basis: DraftBasis): Config {
  const { image, ...others } = draft;
  // An image also clears the architecture, but not one that was chosen in its own control.
  const values: Config = image ? patchOf('image', image, basis) : {};
  for (const key of keysOf(others)) {
    const edit = draft[key];
    if (edit) Object.assign(values, patchOf(key, edit, basis));
  }
  return writable(values, basis);
}

function changesNothing(key: Key, edit: Edit, basis: DraftBasis): boolean {
  const patch = patchOf(key, edit, basis);
  return keysOf(patch).every((each) => hasSameEffect(patch[each], basis.start[each]));
}

/** A trailing space or a blank row changes nothing either, but has to stay on show while it is typed. */
function looksUntouched(key: Key, typed: Typed, { start }: DraftBasis): boolean {
  if (typeof typed === 'boolean') return true;
  if (typeof typed === 'string') {
    return showsText(key, typed, key === 'image' ? imageReferenceOf(start) : textOf(start, key));
  }
  const stored = listOf(start, key);
  return (
    typed.length === stored.length && typed.every((row, index) => showsText(key, row, stored[index] ?? ''))
  );
}

function withEdit(draft: Draft, key: Key, edit: Edit, basis: DraftBasis): Draft {
  const others = filtered(draft, (other) => other !== key);
  const isTakenBack =
    !basis.hasDefaults &&
    changesNothing(key, edit, basis) &&
    ('exact' in edit || looksUntouched(key, edit.typed, basis)) &&
    // Without its own entry, the stored architecture would give way to the picked image.
    !(key in draftedValues(others, basis));
  return isTakenBack ? others : { ...draft, [key]: edit };
}

function withImage(draft: Draft, typed: Typed, basis: DraftBasis): Draft {
  const { start, catalogue } = basis;
  // A repair may leave the control as it was. Picking what that shows must not undo the repair.
  const isRepaired = [draft.image, draft.imageId].some((edit) => edit && 'exact' in edit);
  if (isRepaired && typed === imageReferenceOf({ ...start, ...draftedValues(draft, basis) })) return draft;

  // An app is offered by id, but can be stored by name. A system image's id would pin its architecture.
  const stored = imageOf(start, catalogue);
  const isStoredApp = stored?.type === 'app' && stored.id === typed;
  const others = filtered(draft, (key) => key !== 'imageId');
  return withEdit(others, 'image', { typed: isStoredApp ? imageReferenceOf(start) : typed }, basis);
}

/** A pick is settled at once. Read against another project's lists, it might no longer name the stored value. */
export function withTyped(draft: Draft, key: Key, typed: Typed, basis: DraftBasis): Draft {
  if (key === 'image') return withImage(draft, typed, basis);
  const list = referenceOf(key)?.list;
  const isPicked = list !== undefined && basis.catalogue[list] !== undefined;
  return withEdit(draft, key, isPicked ? { exact: readTyped(key, typed, basis) } : { typed }, basis);
}

export function withExact(draft: Draft, patch: Config, basis: DraftBasis): Draft {
  // A patch may set only one of the keys that a typed image stands for.
  const hasImage = draft.image !== undefined && ('image' in patch || 'imageId' in patch);
  const values = { ...(hasImage && draftedValues({ image: draft.image }, basis)), ...patch };
  return keysOf(values).reduce((next, key) => withEdit(next, key, { exact: values[key] }, basis), draft);
}

/**
 * Lays a draft over a newer copy. What is stored by now is no edit any more, and a list takes both sides' changes.
 *
 *   opened  firewalls [a, b]    this edit  [a, c]    stored since  [a, b, d]    result  [a, d, c]
 */
export function rebased(draft: Draft, from: DraftBasis, to: DraftBasis): Draft {
  const isMoved = (key: Key): boolean => !isSameData(from.start[key], to.start[key]);
  const values = draftedValues(draft, from);
  const kept = filtered(draft, (key) => {
    const edit = draft[key] as Edit;
    const isAffected = isMoved(key) || (key === 'image' && isMoved('imageId'));
    return !isAffected || !(changesNothing(key, edit, from) || changesNothing(key, edit, to));
  });

  const merged: Config = {};
  for (const key of keysOf(kept).filter((each) => isMoved(each) && Array.isArray(values[each]))) {
    const opened = listOf(from.start, key);
    const ours = listOf(values, key);
    const theirs = listOf(to.start, key);
    const remaining = theirs.filter((entry) => ours.includes(entry) || !opened.includes(entry));
    const added = ours.filter((entry) => !opened.includes(entry) && !theirs.includes(entry));
    merged[key] = [...remaining, ...added];
  }
  return withExact(kept, merged, to);
}
