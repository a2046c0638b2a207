import { toJson, unicodeEscapeOf, UNPRINTABLE, type Json } from '../../core/facts';
import { masked } from '../secrets';

const COLOURS = { error: 31, warning: 33, ok: 32 };

function escapeOf(character: string): string {
  const escape = unicodeEscapeOf(character);
  return escape.replace('u00', 'x');
}

/** Stored text must not start a line of its own or steer the terminal. */
export function escaped(text: string): string {
  return text.replace(UNPRINTABLE, escapeOf);
}

/** For every sentence that quotes the input. */
export function printable(text: string): string {
  return escaped(masked(text));
}

/** These hold a path that the user has given, and values that may be printed as they are. */
const UNMASKED_KEYS = ['file', 'flags', 'from', 'to', 'logs'];

/** What has no token in it is not copied. */
function maskedWithin(value: unknown): unknown {
  if (typeof value === 'string') return masked(value);
  if (typeof value !== 'object' || !value) return value;
  let copy: Json | undefined;
  for (const key in value) {
    const each = (value as Json)[key];
    const shown = UNMASKED_KEYS.includes(key) ? each : maskedWithin(each);
    if (shown !== each) (copy ??= Object.assign(Array.isArray(value) ? [] : {}, value) as Json)[key] = shown;
  }
  return copy ?? value;
}

/** For every entry of a JSON report. */
export function printableJson(entry: unknown): string {
  return toJson(maskedWithin(entry));
}

/** One key of a JSON report, with an entry on each line. */
export function* jsonList<Item>(
  key: string,
  items: Iterable<Item>,
  entryOf: (item: Item) => unknown,
): Iterable<string> {
  yield `"${key}": [`;
  let separator = '';
  for (const item of items) {
    yield `${separator}\n${printableJson(entryOf(item))}`;
    separator = ',';
  }
  yield separator ? '\n]' : ']';
}

/** Colours a word of the standard output. */
export function coloured(word: keyof typeof COLOURS): string {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const isWanted = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY);
  return isWanted ? `\x1b[${COLOURS[word]}m${word}\x1b[39m` : word;
}
