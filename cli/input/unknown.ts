import { fieldOf, object, text, TOKEN_LENGTH, type Key } from '../../core/facts';

/** The keys and list positions that lead to a value. */
export type Path = readonly string[];

const PLACEHOLDER = '(known after apply)';

/** A plan's `after_unknown` has the value's shape, with `true` for each part that is open. */
export function unknownPaths(marks: unknown, path: Path = []): Path[] {
  if (marks === true) return [path];
  if (typeof marks !== 'object' || marks === null) return [];
  return Object.entries(marks).flatMap(([key, inner]) => unknownPaths(inner, [...path, key]));
}

/** The config key that a path leads into, if it is one. */
export function configKeyOf(manifest: unknown, [first, second]: Path): Key | undefined {
  const key = (
    first === 'hetznerConfig' ? second : object(manifest).kind === 'HetznerConfig' && first
  ) as Key;
  return key && fieldOf(key) ? key : undefined;
}

/** What lets the rules run as if the value were set. Undefined where nothing can stand in for it. */
function standIn(manifest: unknown, path: Path): unknown {
  const key = configKeyOf(manifest, path);
  const last = text(path.at(-1));
  if (key === 'apiToken') return ''.padEnd(TOKEN_LENGTH, 'UNKNOWN');
  if (key) {
    const type = fieldOf(key)?.type;
    return type === 'switch' ? undefined : type === 'list' && last === key ? [PLACEHOLDER] : PLACEHOLDER;
  }
  if (/^cloudCredential/.test(last)) return 'cattle-global-data:unknown';
  return path.includes('labels') || path.includes('annotations') ? null : undefined;
}

/** Puts a stand-in at each open path. False if the object cannot be judged without one of the values. */
export function fillIn(manifest: unknown, paths: readonly Path[]): boolean {
  return paths.every((path) => {
    const value = standIn(manifest, path);
    const parent = path.slice(0, -1).reduce((inner, key) => ownValue(inner, key), manifest);
    if (value === undefined || typeof parent !== 'object' || parent === null) return false;
    const key = text(path.at(-1));
    return value === null ? Reflect.deleteProperty(parent, key) : Reflect.set(parent, key, value);
  });
}

function ownValue(parent: unknown, key: string): unknown {
  return Object.getOwnPropertyDescriptor(parent ?? {}, key)?.value;
}
