// How Norman, Rancher's API layer, turns a request into stored data and stored data into a reply.
import { ApiError } from './api-error';
import type { Field, Schemas } from './schemas';

export type Data = Record<string, unknown>;

export interface Rules {
  schemas: Schemas;
  /** False up to Rancher 2.4.18, which stores `[]` as null. */
  keepsEmptyLists: boolean;
}

export type Write = 'create' | 'update';

export function isMap(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function convertList(rules: Rules, itemType: string, value: unknown, write: Write): unknown[] | null {
  if (!Array.isArray(value) || (value.length === 0 && !rules.keepsEmptyLists)) return null;
  return value.map((item) => convert(rules, itemType, item, write));
}

function convert(rules: Rules, type: string, value: unknown, write: Write): unknown {
  if (value === null) return null;
  if (type in rules.schemas) return isMap(value) ? accept(rules, type, value, write) : null;
  if (type.startsWith('array[')) return convertList(rules, type.slice('array['.length, -1), value, write);
  if (type.startsWith('map[')) return isMap(value) ? value : null;
  if (type === 'boolean') return /^(true|t|yes|y)$/i.test(String(value));
  return String(value).trim();
}

function refuseNulls(name: string, field: Field, sent: unknown, converted: unknown): void {
  const items = Array.isArray(converted) ? converted : [];
  const isEmpty = sent === null || items.includes('');
  if (items.includes(null) || (isEmpty && !field.nullable)) {
    throw new ApiError(422, 'NotNullable', `${name} cannot hold an empty value`);
  }
}

/** What is kept of a request: known fields only, converted, and on create with defaults filled in. */
export function accept(rules: Rules, type: string, input: Data, write: Write): Data {
  const accepted: Data = {};

  for (const [name, field] of Object.entries(rules.schemas[type] ?? {})) {
    const sent = input[name];
    const countsAsAbsent = sent === undefined || (sent === null && !field.nullable && 'default' in field);
    if (field[write] && !countsAsAbsent) {
      accepted[name] = convert(rules, field.type, sent, write);
      refuseNulls(name, field, sent, accepted[name]);
    }

    const isUnset = accepted[name] === undefined || accepted[name] === '';
    if (write === 'create' && isUnset && field.default !== undefined) accepted[name] = field.default;
  }
  return accepted;
}

/** What a GET shows: no passwords, no keys outside the schema, and defaults for what was never stored. */
export function show(rules: Rules, type: string, stored: Data): Data {
  const shown: Data = {};

  for (const [name, field] of Object.entries(rules.schemas[type] ?? {})) {
    const value = stored[name] === undefined ? field.default : stored[name];
    if (field.type === 'password' || value === undefined) continue;

    if (isMap(value) && field.type in rules.schemas) shown[name] = show(rules, field.type, value);
    else shown[name] = field.type === 'string' && value !== null ? String(value) : value;
  }
  return shown;
}

function isRanchersKey([key]: [string, unknown]): boolean {
  return key.includes('cattle.io/') && !/^field\.cattle\.io\/(?!creatorId$|publicEndpoints$)/.test(key);
}

function mergeMetadata(stored: unknown, sent: unknown): unknown {
  if (!isMap(sent)) return stored;
  const users = Object.entries(sent).filter((entry) => !isRanchersKey(entry));
  return Object.fromEntries([...Object.entries(stored ?? {}).filter(isRanchersKey), ...users]);
}

/** A PUT: nested objects merge key by key; lists and maps are replaced, but for Rancher's own labels. */
export function merge(rules: Rules, type: string, stored: Data, changes: Data): Data {
  const merged = { ...stored };

  for (const [name, value] of Object.entries(changes)) {
    const old = stored[name];
    const fieldType = rules.schemas[type]?.[name]?.type ?? '';
    const isNested = fieldType in rules.schemas && isMap(old) && isMap(value);

    if (name === 'labels' || name === 'annotations') merged[name] = mergeMetadata(old, value);
    else merged[name] = isNested ? merge(rules, fieldType, old, value) : value;
  }
  return merged;
}
