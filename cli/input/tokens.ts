import { object, type Json } from '../../core/facts';
import { hasTokenShape, SHORTEST_TOKEN, textOf, TOKEN_LENGTH, TOKEN_LIKE } from '../../core/facts';
import { manifestOf, type NodeDriver } from '../../core/planning';
import { concealEncoded, decoded } from './base64';
import type { StoredCluster } from './cluster';
import { isMapping } from './shape';
import type { Stored } from './stored';

/** Fields in which checksums, certificates and keys can have a token's shape. */
const FREE_TEXT = ['userData', 'additionalKey'];
const INTRODUCES_TOKEN = /(token|bearer)[^a-z\d]+$/i;
const INTRODUCTION_LENGTH = 40;

const FILLER = 'REDACTED';

/** A token can run into the letters around it, as after `%20`. A longer run is encoded data. */
const LONGEST_RUN = 2 * TOKEN_LENGTH;

/** As many letters as the token had, so that the checks judge the text's size and syntax as before. */
function standIn(token: string): string {
  return ''.padEnd(token.length, FILLER);
}

function isCalledToken(run: string, at: number, text: string): boolean {
  const before = text.slice(Math.max(0, at - INTRODUCTION_LENGTH), at);
  return run.length === TOKEN_LENGTH && INTRODUCES_TOKEN.test(before);
}

/** Such as the one in the cloud controller's Secret. */
function tokensInManifest({ spec }: StoredCluster): string[] {
  const runs = [...manifestOf(spec).matchAll(TOKEN_LIKE)];
  return runs.flatMap((run) =>
    isCalledToken(run[0], run.index, run.input) ? [run[0]] : [decoded(run[0]).trim()].filter(hasTokenShape),
  );
}

/** Whatever has a token's shape in a Secret or a cloud credential, also within a manifest that it holds. */
export function tokensInSecret({ data, stringData, hetznercredentialConfig }: Json): string[] {
  const textsOf = (value: unknown): string[] =>
    Object.values(object(value)).filter((each) => typeof each === 'string');
  return [...textsOf(data).map(decoded), ...textsOf(stringData), ...textsOf(hetznercredentialConfig)]
    .flatMap((text) => text.match(TOKEN_LIKE) ?? [])
    .flatMap((run) => [run, decoded(run).trim()].filter(hasTokenShape));
}

interface Objects {
  stored: Stored[];
  clusters: StoredCluster[];
  nodeDrivers: NodeDriver[];
  secretTokens: Set<string>;
}

/**
 * Replaces tokens wherever they were pasted. `apiToken` itself stays, for the checks. In free text, a token is
 * the template's own, another template's, a cluster's, a Secret's, the caller's, or one that the text calls a
 * token, also in base64.
 * Elsewhere, as under a mistyped key, it is whatever has a token's shape.
 */
export function concealTokens(objects: Objects, callerToken = ''): void {
  const tokenOf = (stored: Stored): string => textOf(stored.config, 'apiToken').trim();
  const known = new Set([
    ...objects.stored.map(tokenOf),
    ...objects.clusters.flatMap(tokensInManifest),
    ...objects.secretTokens,
  ]);
  const holdsKnown = (run: string): boolean => {
    if (run.length > LONGEST_RUN) return false;
    for (let end = TOKEN_LENGTH; end <= run.length; end++)
      if (known.has(run.slice(end - TOKEN_LENGTH, end))) return true;
    return known.has(run);
  };
  const standInIfToken = (run: string, at: number, text: string): string =>
    holdsKnown(run) || isCalledToken(run, at, text) ? standIn(run) : run;

  const concealed = <Value>(value: Value, ownToken = '', config?: object): Value => {
    const exact = [ownToken, callerToken.trim()].filter((token) => token.length >= SHORTEST_TOKEN);
    const inText = (text: string, replace = standInIfToken): string => {
      let rest = text;
      for (const token of exact) if (rest.includes(token)) rest = rest.replaceAll(token, standIn);
      if (rest.length < TOKEN_LENGTH) return rest;
      return concealEncoded(rest, inText, FILLER).replace(TOKEN_LIKE, replace);
    };
    const conceal: Change = (text, parent, key = '') => {
      if (parent === config && key === 'apiToken') return text;
      return inText(text, config && FREE_TEXT.includes(key) ? standInIfToken : standIn);
    };
    return mapText(value, conceal) as Value;
  };

  objects.stored = objects.stored.map((stored) => {
    const result = concealed(stored, tokenOf(stored), stored.config);
    return result === stored ? stored : { ...result, hadPastedToken: true };
  });
  objects.clusters = concealed(objects.clusters);
  objects.nodeDrivers = concealed(objects.nodeDrivers);
}

/** For a value, also told the object and the key that it is under. */
type Change = (text: string, parent?: object, key?: string) => string;

/** Changes each text and key within a value that could hold a token. What stays the same is not copied. */
function mapText(value: unknown, change: Change, parent?: object, key?: string): unknown {
  if (typeof value === 'string') return value.length < SHORTEST_TOKEN ? value : change(value, parent, key);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapText(item, change, parent, key));
    return items.every((item, at) => Object.is(item, value[at])) ? value : items;
  }
  if (!isMapping(value)) return value;

  let entries: [string, unknown][] | undefined;
  let at = 0;
  for (const each in value) {
    const name = each.length < SHORTEST_TOKEN ? each : change(each);
    const before = value[each];
    const item = mapText(before, change, value, each);
    if (name !== each || !Object.is(item, before)) (entries ??= Object.entries(value))[at] = [name, item];
    at++;
  }
  return entries ? Object.fromEntries(entries) : value;
}
