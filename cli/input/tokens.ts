import { textOf } from '../../core/driver/config';
import { SHORTEST_TOKEN, TOKEN_MASK } from '../../core/driver/flags';
import { isMapping } from './node';
import type { Stored } from './stored';

const TOKEN_LENGTH = 64;
const TOKEN_LIKE = new RegExp(`[a-z\\d]{${TOKEN_LENGTH},}`, 'gi');

/** The words before a token in cloud-init. Shape alone would also take checksums and certificates. */
const INTRODUCES_TOKEN = /(token|bearer)[^a-z\d]+$/i;
const INTRODUCTION_LENGTH = 40;

/** For error messages, where masking too much does no harm. */
export function maskTokenShapes(text: string): string {
  return text.replace(TOKEN_LIKE, TOKEN_MASK);
}

/** As many letters as the token had, so that the checks judge the text's size and syntax as before. */
function standIn(token: string): string {
  return ''.padEnd(token.length, 'REDACTED');
}

/**
 * Replaces tokens wherever they were pasted, as into cloud-init: the template's own, any other template's,
 * the caller's, and any that the text calls a token. `apiToken` itself stays, for the checks.
 */
export function concealTokens(fleet: Stored[], callerToken = ''): void {
  const tokenOf = (stored: Stored): string => textOf(stored.config, 'apiToken').trim();
  const known = new Set(fleet.map(tokenOf));
  const concealRun = (run: string, at: number, text: string): string => {
    const before = text.slice(Math.max(0, at - INTRODUCTION_LENGTH), at);
    const isToken = known.has(run) || (run.length === TOKEN_LENGTH && INTRODUCES_TOKEN.test(before));
    return isToken ? standIn(run) : run;
  };

  fleet.forEach((stored, index) => {
    const exact = [tokenOf(stored), callerToken.trim()].filter((token) => token.length >= SHORTEST_TOKEN);
    const conceal = (text: string): string =>
      exact.reduce((rest, token) => rest.replaceAll(token, standIn), text).replace(TOKEN_LIKE, concealRun);

    const { apiToken, ...config } = stored.config;
    const open = { ...stored, config };
    if (!someText(open, (text) => text.length >= SHORTEST_TOKEN && conceal(text) !== text)) return;
    const concealed = { ...(mapText(open, conceal) as Stored), hadPastedToken: true };
    if (apiToken !== undefined) concealed.config.apiToken = apiToken;
    fleet[index] = concealed;
  });
}

function someText(value: unknown, holds: (text: string) => boolean): boolean {
  if (typeof value === 'string') return holds(value);
  if (Array.isArray(value)) return value.some((item) => someText(item, holds));
  return isMapping(value) && Object.keys(value).some((key) => holds(key) || someText(value[key], holds));
}

function mapText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapText(item, change)]));
}
