import { maskTokensInFreeText, TOKEN_LENGTH } from '../../core/facts';

/** What the input's reader puts in a token's place. Written back, it would destroy the token. */
const STAND_IN = /(REDACTED){2}/;

/** Where the reader has masked a token, any long text is suspect: within base64 the mask does not show. */
export function mayHoldToken(value: unknown, hadPastedToken = false): boolean {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value)
      .flat()
      .some((each) => mayHoldToken(each, hadPastedToken));
  }
  if (typeof value !== 'string') return false;
  if (hadPastedToken && value.length >= TOKEN_LENGTH) return true;
  return STAND_IN.test(value) || maskTokensInFreeText(value, []) !== value;
}
