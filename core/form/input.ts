import { LABEL_FIELDS } from '../checks/labels';
import { listOf, type Config } from '../driver/config';
import type { NodeLabels } from '../labels/grammar';

// `trim` also removes a byte-order mark.

/** One entry for each line that is not blank. */
export function cleanRows(rows: readonly string[]): string[] {
  return rows.flatMap((row) => row.split(/[\r\n]+/).map((line) => line.trim())).filter(Boolean);
}

export function cleanLabelRows(rows: readonly string[]): string[] {
  return cleanRows(rows).map((row) =>
    row.replace(/^([^=]*)=(.*)$/, (_, key: string, value: string) => `${key.trim()}=${value.trim()}`),
  );
}

export function cleanNodeLabels(labels: NodeLabels): NodeLabels {
  const trimmed = Object.entries(labels).map(
    ([key, value]) => [key.trim(), String(value ?? '').trim()] as const,
  );
  return Object.fromEntries(trimmed.filter(([key, value]) => key || value));
}

/** A typed or pasted value as it is to be stored. */
export function cleanValue(typed: Config, key: string): unknown {
  const value = typed[key];
  if (Array.isArray(value))
    return (LABEL_FIELDS.includes(key) ? cleanLabelRows : cleanRows)(listOf(typed, key));
  return typeof value === 'string' ? value.replace(/\r\n?/g, '\n').trim() : value;
}
