import { textOf } from '../../core/driver/config';
import { SHORTEST_TOKEN, TOKEN_LENGTH, TOKEN_LIKE } from '../../core/tokens';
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

/**
 * Replaces tokens wherever they were pasted. `apiToken` itself stays, for the checks. In free text, a token is
 * the template's own, another template's, the caller's, or one that the text calls a token. Elsewhere, as
 * under a mistyped key, it is whatever has a token's shape.
 */
export function concealTokens(fleet: Stored[], callerToken = ''): void {
  const tokenOf = (stored: Stored): string => textOf(stored.config, 'apiToken').trim();
  const known = new Set(fleet.map(tokenOf));
  const standInIfToken = (run: string, at: number, text: string): string => {
    const before = text.slice(Math.max(0, at - INTRODUCTION_LENGTH), at);
    const isToken = known.has(run) || (run.length === TOKEN_LENGTH && INTRODUCES_TOKEN.test(before));
    return isToken ? standIn(run) : run;
  };

  fleet.forEach((stored, index) => {
    const exact = [tokenOf(stored), callerToken.trim()].filter((token) => token.length >= SHORTEST_TOKEN);
    const conceal: Change = (text, parent, key = '') => {
      if (text.length < SHORTEST_TOKEN || (parent === stored.config && key === 'apiToken')) return text;
      return exact
        .reduce((rest, token) => rest.replaceAll(token, standIn), text)
        .replace(TOKEN_LIKE, FREE_TEXT.includes(key) ? standInIfToken : standIn);
    };
    const concealed = mapText(stored, conceal) as Stored;
    if (concealed !== stored) fleet[index] = { ...concealed, hadPastedToken: true };
  });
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
