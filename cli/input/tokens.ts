import { manifestOf } from '../../core/cluster/controller';
import type { NodeDriver } from '../../core/cluster/installation';
import { textOf } from '../../core/driver/config';
import { SHORTEST_TOKEN, TOKEN_LENGTH, TOKEN_LIKE } from '../../core/tokens';
import type { StoredCluster } from './cluster';
import { isMapping } from './node';
import type { Stored } from './stored';

/** Fields in which checksums, certificates and keys can have a token's shape. */
const FREE_TEXT = ['userData', 'additionalKey'];
const INTRODUCES_TOKEN = /(token|bearer)[^a-z\d]+$/i;
const INTRODUCTION_LENGTH = 40;

/** As many letters as the token had, so that the checks judge the text's size and syntax as before. */
function standIn(token: string): string {
  return ''.padEnd(token.length, 'REDACTED');
}

function isCalledToken(run: string, at: number, text: string): boolean {
  const before = text.slice(Math.max(0, at - INTRODUCTION_LENGTH), at);
  return run.length === TOKEN_LENGTH && INTRODUCES_TOKEN.test(before);
}

/** Such as the one in the cloud controller's Secret. */
function tokensInManifest({ spec }: StoredCluster): string[] {
  const runs = [...manifestOf(spec).matchAll(TOKEN_LIKE)];
  return runs.filter((run) => isCalledToken(run[0], run.index, run.input)).map(([token]) => token);
}

interface Objects {
  stored: Stored[];
  clusters: StoredCluster[];
  nodeDrivers: NodeDriver[];
}

/**
 * Replaces tokens wherever they were pasted. `apiToken` itself stays, for the checks. In free text, a token is
 * the template's own, another template's, a cluster's, the caller's, or one that the text calls a token.
 * Elsewhere, as under a mistyped key, it is whatever has a token's shape.
 */
export function concealTokens(objects: Objects, callerToken = ''): void {
  const tokenOf = (stored: Stored): string => textOf(stored.config, 'apiToken').trim();
  const known = new Set([...objects.stored.map(tokenOf), ...objects.clusters.flatMap(tokensInManifest)]);
  const standInIfToken = (run: string, at: number, text: string): string =>
    known.has(run) || isCalledToken(run, at, text) ? standIn(run) : run;

  const concealed = <Value>(value: Value, ownToken = '', config?: object): Value => {
    const exact = [ownToken, callerToken.trim()].filter((token) => token.length >= SHORTEST_TOKEN);
    const conceal: Change = (text, parent, key = '') => {
      if (text.length < SHORTEST_TOKEN || (parent === config && key === 'apiToken')) return text;
      return exact
        .reduce((rest, token) => rest.replaceAll(token, standIn), text)
        .replace(TOKEN_LIKE, config && FREE_TEXT.includes(key) ? standInIfToken : standIn);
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

/** Changes every text and key within a value. What stays the same is not copied. */
function mapText(value: unknown, change: Change, parent?: object, key?: string): unknown {
  if (typeof value === 'string') return change(value, parent, key);
  if (Array.isArray(value)) {
    const items = value.map((item) => mapText(item, change, parent, key));
    return items.every((item, at) => Object.is(item, value[at])) ? value : items;
  }
  if (!isMapping(value)) return value;

  const keys = Object.keys(value);
  let entries: [string, unknown][] | undefined;
  for (const [at, each] of keys.entries()) {
    const name = change(each);
    const before = value[each];
    const item = mapText(before, change, value, each);
    if (name === each && Object.is(item, before)) continue;
    entries ??= Object.entries(value);
    entries[at] = [name, item];
  }
  return entries ? Object.fromEntries(entries) : value;
}
