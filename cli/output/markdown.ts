import { printable } from './text';

/** A word, an amount or an arrow, with the punctuation of a sentence around it. Nothing in it is markup or a link. */
const PLAIN_WORD = /^(\(?(\p{L}[\p{L}\d']*(-[\p{L}\d]+)*|[+-]?\d+(\.\d+)?)\)?[.,:;]?|->)$/u;

/** GitHub makes links of these too. */
const REFERENCE = /gh-\d|[\da-f]{7}/i;

function codeSpanOf(word: string): string {
  const longest = (word.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, space] = ['`'.repeat(longest + 1), longest ? ' ' : ''];
  return fence + space + word + space + fence;
}

/**
 * Text for within a line. Every other word becomes code, because a backslash does not keep GitHub from turning
 * `@name` into a mention, or an address into a link.
 */
export function markdownOf(text: string): string {
  return printable(text).replace(/\S+/g, (word) => {
    if (PLAIN_WORD.test(word) && !REFERENCE.test(word)) return word;
    const ending = /[.,:;]$/.exec(word.slice(1))?.[0] ?? '';
    return codeSpanOf(word.slice(0, word.length - ending.length)) + ending;
  });
}
