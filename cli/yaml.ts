import { DEFAULT_SCHEMA, dump, FAILSAFE_SCHEMA, Type } from 'js-yaml';
import { Schema } from 'yaml';

// The patterns of YAML 1.1 come from `yaml`. js-yaml parses and prints, as it is many times quicker.
const YAML_1_1 = new Schema({ schema: 'yaml-1.1' }).tags;

const TAG = 'tag:yaml.org,2002:';

function patternOf(tags: typeof YAML_1_1): RegExp {
  return new RegExp(tags.flatMap((tag) => ('test' in tag && tag.test?.source) || []).join('|'));
}

const LONGEST_WORD = 'false'.length;
const NULL = patternOf(YAML_1_1.filter(({ tag }) => tag === `${TAG}null`));
const BOOLEAN = patternOf(YAML_1_1.filter(({ tag }) => tag === `${TAG}bool`));
const TRUE = patternOf(YAML_1_1.filter(({ identify, tag }) => tag === `${TAG}bool` && identify?.(true)));
const NOT_TEXT = patternOf(YAML_1_1);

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

const isNumber = (text: string | null): boolean => numberOf(text) !== undefined;

/** What kubectl reads: `yes` and `on` are true, `0123` is 83, a date is text, and `<<` merges. */
export const KUBECTL_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar(
      'null',
      (text) => !text || (text.length <= LONGEST_WORD && NULL.test(text)),
      () => null,
    ),
    scalar(
      'bool',
      (text) => text !== null && text.length <= LONGEST_WORD && BOOLEAN.test(text),
      (text) => TRUE.test(text),
    ),
    scalar('float', isNumber, numberOf),
    scalar('merge', (text) => text === '<<'),
  ],
  explicit: [
    scalar('int', isNumber, numberOf),
    scalar('binary', Boolean, (text) => Buffer.from(text, 'base64').toString()),
  ],
});

/** js-yaml quotes the text that any of its schema's types would claim. */
const PRINTING_SCHEMA = DEFAULT_SCHEMA.extend({
  implicit: [scalar('other', (text) => NOT_TEXT.test(text ?? '') || isNumber(text))],
});

/** Unfolded and without anchors, so that the output can be searched and edited line by line. */
export function toYaml(value: unknown): string {
  return dump(value, { schema: PRINTING_SCHEMA, lineWidth: -1, noRefs: true });
}
