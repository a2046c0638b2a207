/** What the command prints in place of text that may be secret. */
export const PLACEHOLDER = 'REDACTED';

/** Brackets and stars mark the mask of someone's log filter, which is meant to stay. */
const LEFT_IN = /^(?![ \t]*#).*(?<![[*])REDACTED/m;

export function holdsPlaceholder(value: unknown): boolean {
  if (typeof value === 'string') return value.includes(PLACEHOLDER) && LEFT_IN.test(value);
  return (
    typeof value === 'object' &&
    value !== null &&
    (PLACEHOLDER in value || Object.values(value).some(holdsPlaceholder))
  );
}

/** The keys that lead to each placeholder, without the positions in lists. */
export function placeholdersIn(value: unknown, path: string[] = []): string[][] {
  if (!holdsPlaceholder(value)) return [];
  const inner = Object.entries(typeof value === 'object' ? (value as object) : {}).flatMap(([key, each]) =>
    placeholdersIn(each, Array.isArray(value) ? path : [...path, key]),
  );
  return inner.length ? inner : [path];
}
