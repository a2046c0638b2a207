import { InputError } from '../errors';

/** For all the files of one run together. Together they keep the heap well under Node's default limit. */
export const LIMITS = { values: 20_000_000, collections: 2_000_000, objects: 200_000 };

/** For one Hetzner object, which is judged and printed in one piece. */
export const MAX_OBJECT_VALUES = 100_000;

/** What one run may still read. */
export class Allowance {
  private values = 0;
  private collections = 0;
  private objects = 0;

  spendValue(isCollection: boolean, file: string): void {
    if (++this.values > LIMITS.values) throw overLimit(file, LIMITS.values, 'values');
    if (isCollection && ++this.collections > LIMITS.collections)
      throw overLimit(file, LIMITS.collections, 'lists and mappings');
  }

  spendObject(file: string): void {
    if (++this.objects > LIMITS.objects) throw overLimit(file, LIMITS.objects, 'objects');
  }
}

function overLimit(file: string, limit: number, what: string): LimitError {
  return new LimitError(
    `${file}: the input is over the limit of ${limit.toLocaleString('en')} ${what}. Split it.`,
  );
}

/** Unlike a syntax error, it is no sign that a file is no manifest. */
export class LimitError extends InputError {}

function valuesIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  let count = 1;
  for (const item of Array.isArray(value) ? value : Object.values(value)) count += valuesIn(item);
  return count;
}

export function isTooLarge(object: unknown, length = Infinity): boolean {
  return length > MAX_OBJECT_VALUES && valuesIn(object) > MAX_OBJECT_VALUES;
}
