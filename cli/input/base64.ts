import { TOKEN_LENGTH } from '../../core/facts';

const SHORTEST = Math.floor((TOKEN_LENGTH * 4) / 3);

/** With white space, since `base64` wraps its lines. */
const RUN = new RegExp(`[a-z\\d+/][a-z\\d+/\\s]{${SHORTEST},}`, 'gi');

export function decoded(base64: string): string {
  return Buffer.from(base64, 'base64').toString('latin1');
}

/** Overwrites the base64 of whatever `conceal` would change in the decoded text. The length stays. */
export function concealEncoded(text: string, conceal: (text: string) => string, filler: string): string {
  if (text.length <= SHORTEST) return text;
  return text.replace(RUN, (run) => {
    const digits = run.replace(/\s/g, '');
    const hidden = new Set<number>();
    // A word before the data shifts its groups of four.
    for (const offset of [0, 1, 2, 3]) {
      const plain = decoded(digits.slice(offset));
      const concealed = conceal(plain);
      for (let at = 0; concealed !== plain && at < plain.length; at += 3) {
        if (plain.slice(at, at + 3) === concealed.slice(at, at + 3)) continue;
        for (const digit of [0, 1, 2, 3]) hidden.add(offset + (at / 3) * 4 + digit);
      }
    }
    let [position, written] = [0, 0];
    const overwrite = (digit: string): string =>
      hidden.has(position++) ? filler.charAt(written++ % filler.length) : digit;
    return hidden.size ? run.replace(/\S/g, overwrite) : run;
  });
}
