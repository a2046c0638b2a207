// js-yaml's default schema, for reading only. Dates and binary data are checked, but stay text: no rule reads one.

interface Type {
  tag: string;
  kind: 'scalar' | 'sequence' | 'mapping';
  /** An empty node comes as null. */
  resolve(data: never): boolean;
  construct(data: never): unknown;
}

function type(
  name: string,
  kind: Type['kind'],
  resolve: Type['resolve'],
  construct: Type['construct'],
): Type {
  return { tag: `tag:yaml.org,2002:${name}`, kind, resolve, construct };
}

function scalar(name: string, pattern: RegExp, construct = (text: string): unknown => text): Type {
  return type(name, 'scalar', (text: string | null) => pattern.test(text ?? '~'), construct);
}

function sequence(name: string, resolve: (items: unknown[]) => boolean): Type {
  const construct = (items: unknown[] | null): unknown[] => items ?? [];
  return type(name, 'sequence', (items) => resolve(construct(items)), construct);
}

function mapping(name: string, resolve: (values: unknown[]) => boolean): Type {
  const construct = (entries: object | null): object => entries ?? {};
  return type(name, 'mapping', (entries) => resolve(Object.values(construct(entries))), construct);
}

function numberOf(text: string): number {
  const size = /inf/i.test(text) ? Infinity : Number(text.replace(/^[-+]/, ''));
  return text.startsWith('-') ? -size : size;
}

function isPair(item: unknown): boolean {
  return Object(item) === item && !Array.isArray(item) && Object.keys(item as object).length === 1;
}

function hasDistinctPairs(items: unknown[]): boolean {
  return items.every(isPair) && new Set((items as object[]).flatMap(Object.keys)).size === items.length;
}

const anything = (): boolean => true;

const compiledImplicit = [
  scalar('null', /^(~|null|Null|NULL)$/, () => null),
  scalar('bool', /^(true|True|TRUE|false|False|FALSE)$/, (text) => /^t/i.test(text)),
  scalar('int', /^[-+]?(0b[01]+|0o[0-7]+|0x[\da-fA-F]+|\d+)$/, numberOf),
  scalar('float', /^(([-+]?\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/, numberOf),
  type(
    'merge',
    'scalar',
    (text: string | null) => (text ?? '<<') === '<<',
    (text) => text,
  ),
];

const TYPES = [
  ...compiledImplicit,
  scalar(
    'timestamp',
    /^\d{4}-(\d\d-\d\d|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)$/,
  ),
  scalar('binary', /^[\r\n]*(([a-z\d+/=][\r\n]*){4})*$/i),
  type('str', 'scalar', anything, (text: string | null) => text ?? ''),
  sequence('seq', anything),
  sequence('pairs', (items) => items.every(isPair)),
  sequence('omap', hasDistinctPairs),
  mapping('map', anything),
  mapping('set', (values) => values.every((value) => value === null)),
];

/** By kind of node, and `fallback` for an empty one. No type stands for several tags, so `multi` has none. */
const compiledTypeMap: Record<string, Record<string, unknown>> = { multi: {} };
for (const kind of ['scalar', 'sequence', 'mapping', 'fallback']) {
  const types = TYPES.filter((each) => kind === 'fallback' || each.kind === kind);
  compiledTypeMap[kind] = Object.fromEntries(types.map((each) => [each.tag, each]));
  (compiledTypeMap.multi as Record<string, unknown>)[kind] = [];
}

export const DEFAULT_SCHEMA = { compiledImplicit, compiledTypeMap };
