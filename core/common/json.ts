// Readers for JSON of any shape: what is missing or of another type reads as empty.

export type Json = Record<string, unknown>;

export function isMapping(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function object(value: unknown): Json {
  return isMapping(value) ? value : {};
}

export function array(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objects(value: unknown): Json[] {
  return array(value).map(object);
}

export function text(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Also reads the decimal strings in which Hetzner gives prices. */
export function number(value: unknown): number | undefined {
  const parsed = parseFloat(text(value));
  return Number.isFinite(parsed) ? parsed : undefined;
}

/** Follows keys that are joined by dots. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => object(value)[key], root);
}
