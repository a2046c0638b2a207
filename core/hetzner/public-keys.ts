/** A line of authorized_keys: perhaps options, then the algorithm and the key, and perhaps a comment. */
const KEY_LINE = /^[ \t]*(?![#\s])(?:(?:"[^"\n]*"|[^\s"])+[ \t]+)?((?:ssh|ecdsa|sk)-\S+)[ \t]+(AAAA\S*).*/gm;

/** The lines of a text that hold a public key. The driver takes the first, and passes over all else. */
export function keyLinesOf(text: string): string[] {
  return text.match(KEY_LINE) ?? [];
}

/** The algorithm and the key itself, without options or comment. Undefined if it is no public key. */
export function keyMaterial(publicKey: string): string | undefined {
  const [first] = publicKey.matchAll(KEY_LINE);
  return first?.slice(1).join(' ');
}
