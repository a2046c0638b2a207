/** The characters that can steer a terminal, start a line, or make text read in another order than it has. */
export const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export function unicodeEscapeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON on one line, which is safe to look at. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  // Nearly all of it is ASCII, which this tells far sooner.
  return /[^ -~]/.test(json) ? json.replace(UNPRINTABLE, unicodeEscapeOf) : json;
}
