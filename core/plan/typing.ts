import { listOf, textOf, type Config, type Engine } from '../driver/config';
import { fieldOf, type Key } from '../driver/fields';
import type { Catalogue } from '../hetzner/catalogue';
import { namesSameResource } from '../hetzner/references';
import { LABEL_KEYS, labelMapOf, type NodeLabels } from '../labels/grammar';

// `trim` and `\s` also cover a byte-order mark.

/** A control's value, with any stray spaces and blank rows. */
export type Typed = string | readonly string[] | boolean;

/** What typed input is read against. */
export interface Basis {
  engine: Engine;
  /** The config before any edit. */
  start: Config;
  catalogue: Catalogue;
}

/** A one-line input would drop a stored line break unseen, and the first keystroke would then save that. */
const LINE_BREAK_MARK = '↵';

export function isMultiline(key: Key): boolean {
  return key === 'userData' || (!fieldOf(key)?.since && /userdata/i.test(key));
}

export function onOneLine(text: string): string {
  return text.replace(/\r\n?|\n/g, LINE_BREAK_MARK);
}

function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Whether a control that holds `typed` shows the stored text untouched. */
export function showsText(key: Key, typed: string, stored: string): boolean {
  if (isMultiline(key)) return withUnixLineEnds(typed) === withUnixLineEnds(stored);
  return typed === stored || typed === onOneLine(stored);
}

/** One entry for each line that is not blank. */
export function cleanRows(rows: readonly string[]): string[] {
  const lines = rows.flatMap((row) => onOneLine(row).split(LINE_BREAK_MARK));
  return lines.map((line) => line.trim()).filter(Boolean);
}

function cleanLabel(row: string): string {
  return row.replace(/^([^=]*)=(.*)$/, (_, key: string, value: string) => `${key.trim()}=${value.trim()}`);
}

export function cleanNodeLabels(labels: NodeLabels): NodeLabels {
  const trimmed = Object.entries(labels).map(
    ([key, value]) => [key.trim(), String(value ?? '').trim()] as const,
  );
  return Object.fromEntries(trimmed.filter(([key, value]) => key || value));
}

/** A pool keeps the end of its cloud-init, where a newline belongs to the last file. Rancher trims a template's. */
function cleanText(key: Key, typed: string, engine: Engine): string {
  if (!isMultiline(key)) return cleanRows([typed]).join(' ');
  const text = withUnixLineEnds(typed).trimStart();
  return engine === 'rke1' ? text.trimEnd() : text;
}

function readText(key: Key, typed: string, { engine, start, catalogue }: Basis): unknown {
  const stored = textOf(start, key);
  if (showsText(key, typed, stored)) return start[key];
  const text = cleanText(key, typed, engine);
  return namesSameResource(key, text, stored, catalogue) ? start[key] : text;
}

/** The order of most lists means nothing, but for a repeated label, where the last one wins. */
export function isReordered(entries: readonly string[], stored: readonly string[]): boolean {
  const effectOf = (list: readonly string[]): string =>
    JSON.stringify([[...list].sort(), [...labelMapOf(list)].sort()]);
  return entries.length === stored.length && effectOf(entries) === effectOf(stored);
}

/**
 * A row that stands for a stored entry keeps that entry to the letter. Only the other rows are cleaned.
 *
 *   stored  ["k8s-net", " a "]     rows  [" a ", "4001", " b ", ""]
 *   " a "   shows a stored entry, and stays padded
 *   "4001"  is the id of k8s-net, and is saved as "k8s-net"
 *   " b "   is new, and is saved as "b"; the blank row is dropped
 */
function readRows(key: Key, rows: readonly string[], { engine, start, catalogue }: Basis): unknown {
  const stored = listOf(start, key);
  const unclaimed = new Set(stored.keys());
  const claim = (matches: (entry: string) => boolean): string | undefined => {
    const position = stored.findIndex((entry, index) => unclaimed.has(index) && matches(entry));
    unclaimed.delete(position);
    return stored[position];
  };

  const untouched = rows.map((row) => claim((entry) => showsText(key, row, entry)));
  const entries = rows.flatMap((row, index) => {
    const kept = untouched[index];
    if (kept !== undefined) return [kept];
    return cleanRows([row])
      .map((line) => (LABEL_KEYS.includes(key) ? cleanLabel(line) : line))
      .map((line) => claim((entry) => namesSameResource(key, line, entry, catalogue)) ?? line);
  });
  // A template's first network gives the private address. Rancher sorts a pool's.
  const isInPlace = (entry: string, index: number): boolean =>
    entry === stored[index] || namesSameResource(key, entry, stored[index] ?? '', catalogue);
  const isNewOrder = key === 'networks' && engine === 'rke1' && !entries.every(isInPlace);
  return isReordered(entries, stored) && !isNewOrder ? start[key] : entries;
}

/** The value to store for what a control holds. Where that means the stored value, it is that value itself. */
export function readTyped(key: Key, typed: Typed, basis: Basis): unknown {
  if (typeof typed === 'string') return readText(key, typed, basis);
  if (typeof typed !== 'boolean') return readRows(key, typed, basis);
  return typed === (basis.start[key] === true) ? basis.start[key] : typed;
}
