// The driver reads numbers with Go's strconv, which takes more spellings than plain digits.

/** As an id in a text or a list is read: in base 10, with an optional sign. Ids are too long for a float. */
export function decimalOf(text: string): string | undefined {
  const [, sign, digits] = /^([+-]?)0*(\d+)$/.exec(text) ?? [];
  return digits && (sign === '-' && digits !== '0' ? `-${digits}` : digits);
}

/** As an integer flag is read, where 0x means hexadecimal and a leading 0 octal. */
export function integerFlagOf(text: string): number | undefined {
  const [, sign, literal] = /^([+-]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i.exec(text) ?? [];
  if (!literal) return undefined;
  return (sign === '-' ? -1 : 1) * Number(literal.replace(/^0(?=\d)/, '0o'));
}
