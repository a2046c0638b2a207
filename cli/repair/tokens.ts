import { maskTokensInFreeText } from '../../core/tokens';

/** What the input's reader puts in a token's place. Written back, it would destroy the token. */
const STAND_IN = /(REDACTED){2}/;

export function mayHoldToken(value: unknown): boolean {
  if (typeof value === 'string') return STAND_IN.test(value) || maskTokensInFreeText(value, []) !== value;
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(mayHoldToken);
}
