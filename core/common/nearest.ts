import { distance } from 'fastest-levenshtein';

const plain = (word: string): string => word.toLowerCase().replace(/[^a-z\d]/g, '');

/** The choice that a word was probably meant to be: it is a letter or two away, in any case and punctuation. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = plain(word);
  const most = typed.length < 5 ? 1 : 2;
  const [best] = choices
    .filter((choice) => Math.abs(plain(choice).length - typed.length) <= most)
    .map((choice) => ({ choice, apart: distance(typed, plain(choice)) }))
    .sort((a, b) => a.apart - b.apart);
  return best && best.apart <= most ? best.choice : undefined;
}
