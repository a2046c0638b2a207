export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as "a, b, c and 2 more". */
export function someOf(names: readonly string[], most = 3): string {
  const rest = names.length - most;
  return rest > 0 ? `${names.slice(0, most).join(', ')} and ${rest} more` : names.join(', ');
}

let listFormat: Intl.ListFormat | undefined;

/** Such as "a, b and c". */
export function listed(items: readonly string[]): string {
  return (listFormat ??= new Intl.ListFormat('en-GB')).format(items);
}
