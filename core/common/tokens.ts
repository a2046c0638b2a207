export const TOKEN_LENGTH = 64;
export const TOKEN_MASK = '********';

// Masking a shorter text inside other values would garble them and hide no real token.
export const SHORTEST_TOKEN = 16;

export const TOKEN_LIKE = new RegExp(`[a-z\\d]{${TOKEN_LENGTH},}`, 'gi');

export function hasTokenShape(text: string): boolean {
  return text.length === TOKEN_LENGTH && /^[a-z\d]+$/i.test(text);
}

export function hasOnlyTokenCharacters(token: string): boolean {
  return /^[!-~]*$/.test(token);
}

export function maskToken(text: string, token: string): string {
  return token.length >= SHORTEST_TOKEN && text.includes(token) ? text.split(token).join(TOKEN_MASK) : text;
}

/** For messages, where masking too much does no harm: the known tokens, and whatever could hold another. */
export function maskTokens(text: string, known: readonly string[] = []): string {
  const rest = known.reduce(maskToken, text);
  return rest.length < TOKEN_LENGTH ? rest : rest.replace(TOKEN_LIKE, TOKEN_MASK);
}

/** For cloud-init and public keys, where longer runs are encoded data and hexadecimal ones are checksums. */
export function maskTokensInFreeText(text: string, known: readonly string[]): string {
  const maskUnlessData = (run: string): string =>
    run.length > TOKEN_LENGTH || /^[\da-f]+$/.test(run) ? run : TOKEN_MASK;
  return known.reduce(maskToken, text).replace(TOKEN_LIKE, maskUnlessData);
}
