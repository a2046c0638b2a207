import { fieldOf, type Key } from './fields';
import { decimalOf, integerFlagOf } from './numbers';

export type ByKey<Value> = { [Name in Key]?: Value };

/** A `hetznerConfig` as Rancher holds it. Scripts and kubectl can store a value of any type. */
export type Config = ByKey<unknown>;

/** `rke1` is a node template; `rke2` is an RKE2 or K3s machine pool. */
export type Engine = 'rke1' | 'rke2';

export function keysOf(record: ByKey<unknown>): Key[] {
  return Object.keys(record) as Key[];
}

/** The entries that pass a test. */
export function filtered<Value>(record: ByKey<Value>, keeps: (key: Key) => boolean): ByKey<Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keeps(key as Key)));
}

function isScalar(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

/** A list of one text yields the same flag as that text. */
export function textOf(config: Config, key: Key): string {
  const value = config[key];
  if (isScalar(value)) return String(value);
  const isWrapped = Array.isArray(value) && value.length === 1 && typeof value[0] === 'string';
  return isWrapped && (fieldOf(key)?.type ?? 'list') !== 'list' ? value[0] : '';
}

/** A lone value yields the same flag as a list of it. */
export function listOf(config: Config, key: Key): string[] {
  const value = config[key];
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'object' ? '' : String(item)));
  return isScalar(value) && value !== '' && fieldOf(key)?.type === 'list' ? [String(value)] : [];
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

export function isOn(config: Config, key: Key): boolean {
  return config[key] === true;
}

/** In plain digits, however it is spelt. The driver reads the id 0 as no id. */
export function idOf(config: Config, key: Key): string {
  const text = textOf(config, key);
  const id = decimalOf(text) ?? String(integerFlagOf(text) ?? text);
  return id === '0' ? '' : id;
}

export function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

/** True for every value that yields no flag. */
export function isUnset(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 0 : !value && value !== 0;
}

/** The keys that yield a flag. */
export function setKeysOf(config: Config): Key[] {
  return keysOf(config).filter((key) => !isUnset(config[key]));
}

export function isSameData(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Compares by effect, so absent, null, empty and false are all the same. */
export function hasSameEffect(a: unknown, b: unknown): boolean {
  return (isUnset(a) && isUnset(b)) || isSameData(a, b);
}

/** What has to be written to make one config work as another. */
export function changesBetween(before: Config, after: Config): Config {
  const keys = keysOf({ ...before, ...after }).filter((key) => !hasSameEffect(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, after[key]]));
}
