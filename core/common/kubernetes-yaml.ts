import yaml, { DEFAULT_SCHEMA, dump, FAILSAFE_SCHEMA, Type } from 'js-yaml';
import { toJson } from './escapes';

const TAG = 'tag:yaml.org,2002:';

// YAML 1.1, which kubectl reads, has more words than the 1.2 of js-yaml.
const NULL = new Set(['~', 'null', 'Null', 'NULL']);
const TRUE = new Set(['y', 'Y', 'yes', 'Yes', 'YES', 'true', 'True', 'TRUE', 'on', 'On', 'ON']);
const FALSE = new Set(['n', 'N', 'no', 'No', 'NO', 'false', 'False', 'FALSE', 'off', 'Off', 'OFF']);

/** Numbers and dates in YAML 1.1. js-yaml quotes its words and its numbers in base 60 unasked. */
const NOT_TEXT = [
  /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|\d[\d_]*)$/,
  /^[-+]?(\d[\d_]*)?(\.[\d_]*|(\.[\d_]*)?[eE][-+]?\d+)$/,
  /^\d{4}(-\d\d?){2}(([tT]|[ \t]+)\d\d?(:\d\d?){2}(\.\d+)?([ \t]*(Z|[-+][012]?\d(:\d\d)?))?)?$/,
];

const NINE = '9'.charCodeAt(0);
const GO_INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+)$|^0b([-+])([01]+)$/i;
const GO_DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const GO_FRACTION = /^\.\d+(_\d+)*(e[-+]?\d+(_\d+)*)?$/i;

/** kubectl leaves numbers to Go, which departs from YAML 1.1: `0X1F`, `1e3` and `089` are numbers, `1:30` is text. */
function numberOf(text: string | null): number | undefined {
  // Most text starts with a letter, which sorts after every sign and digit.
  if (!text || text.charCodeAt(0) > NINE || !(/^[-+\d]/.test(text) || GO_FRACTION.test(text)))
    return undefined;
  const plain = text.replaceAll('_', '');
  const [, sign, digits, innerSign, bits] = GO_INTEGER.exec(plain) ?? [];
  if (digits || (bits && plain.startsWith('0b'))) {
    const size = BigInt(digits?.replace(/^0(?=\d)/, '0o') ?? `0b${bits}`);
    const value = (sign ?? innerSign) === '-' ? -size : size;
    if (BigInt.asIntN(64, value) === value || (sign === '' && size < 2n ** 64n)) return Number(value);
  }
  return GO_DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

function scalar(
  name: string,
  resolve: (text: string | null) => boolean,
  construct?: (text: string) => unknown,
): Type {
  return new Type(TAG + name, { kind: 'scalar', resolve, construct });
}

const { binary: BINARY } = (yaml as unknown as { types: { binary: Type } }).types;

const isNumber = (text: string | null): boolean => numberOf(text) !== undefined;

/** What kubectl reads: `yes` and `on` are true, `0123` is 83, a date is text, and `<<` merges. */
export const KUBECTL_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar(
      'null',
      (text) => !text || NULL.has(text),
      () => null,
    ),
    scalar(
      'bool',
      (text) => text !== null && (TRUE.has(text) || FALSE.has(text)),
      (text) => TRUE.has(text),
    ),
    scalar('float', isNumber, numberOf),
    scalar('merge', (text) => text === '<<'),
  ],
  explicit: [
    scalar('int', isNumber, numberOf),
    scalar(
      'binary',
      (text) => BINARY.resolve(text),
      (text) => new TextDecoder().decode(BINARY.construct(text)),
    ),
  ],
});

function isOtherThanText(text: string | null): boolean {
  return (
    /^[-+.\deE]/.test(text ?? '') && (NOT_TEXT.some((pattern) => pattern.test(text ?? '')) || isNumber(text))
  );
}

/** js-yaml quotes the text that any of its schema's types would claim. */
const PRINTING_SCHEMA = DEFAULT_SCHEMA.extend({ implicit: [scalar('other', isOtherThanText)] });

const REORDERS = /\p{Bidi_Control}/u;

/** js-yaml escapes control characters, but not those that reorder text. */
const ESCAPING_SCHEMA = PRINTING_SCHEMA.extend({
  implicit: [
    new Type(`${TAG}reordered`, {
      kind: 'scalar',
      resolve: () => false,
      predicate: (value: unknown) => typeof value === 'string' && REORDERS.test(value),
      represent: toJson,
    }),
  ],
});

/** Unfolded and without anchors, so that the output can be searched and edited line by line. */
export function toYaml(value: unknown): string {
  const yaml = dump(value, { schema: PRINTING_SCHEMA, lineWidth: -1, noRefs: true });
  return REORDERS.test(yaml) ? dump(value, { schema: ESCAPING_SCHEMA, lineWidth: -1, noRefs: true }) : yaml;
}
