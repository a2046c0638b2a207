import { z } from 'zod';
import type { Json } from '../../core/facts';
import { LIMITS } from './limits';

export function isMapping(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Fixed texts only: a value may be a token. Null counts as absent everywhere but in a list. */
function mustBe(expected: string): { error(issue: { input?: unknown }): string } {
  return {
    error: ({ input }) =>
      input === null ? 'this entry is empty. Fill it in or remove it' : `this must be ${expected}`,
  };
}

const AN_OBJECT = mustBe('an object with keys and values');
const A_COUNT = mustBe('a whole number from 0, without quotes');

export const TEXT = z.string(mustBe('text. Put it in quotes'));
export const BOOLEAN = z.boolean(mustBe('true or false, without quotes'));
export const COUNT = z.int(A_COUNT).min(0, A_COUNT);

/** Kubernetes' IntOrString. */
export const COUNT_OR_TEXT = z.union([COUNT, TEXT], A_COUNT);

/** These two leave what is inside them as it is, nulls included. */
export const MAPPING = z.custom<Json>(isMapping, AN_OBJECT);
export const LIST = z
  .custom<unknown[]>(Array.isArray, mustBe('a list'))
  .refine(
    ({ length }) => length <= LIMITS.objects,
    `this list is over the limit of ${LIMITS.objects.toLocaleString('en')} entries. Split it`,
  );

/** Through a Map, because zod's records leave a key called `__proto__` unchecked. */
export const TEXTS = MAPPING.transform((mapping) => new Map(Object.entries(mapping)))
  .pipe(z.map(z.string(), TEXT.nullish()))
  .transform((texts) => Object.fromEntries(texts));

export function listOf(shape: z.ZodType): z.ZodType {
  return LIST.pipe(z.array(shape));
}

/** Each key may be absent or null, and others may stand beside them. */
export function objectOf(shapes: Record<string, z.ZodType>): z.ZodType {
  const optional = Object.entries(shapes).map(([key, shape]) => [key, shape.nullish()]);
  return z.object(Object.fromEntries(optional), AN_OBJECT);
}

/**
 * zod's copy of an object has only the keys of its shape, in that order. This gives all of the input's, in its
 * order. Where a shape describes the object, a key whose value is null is dropped, as kubectl does.
 */
export function asStored(input: unknown, parsed: unknown): unknown {
  if (input === parsed) return input;
  if (Array.isArray(input) && Array.isArray(parsed))
    return input.map((item, at) => asStored(item, parsed[at]));
  if (!isMapping(input) || !isMapping(parsed)) return input;
  return Object.fromEntries(
    Object.entries(input)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(([key, value]) => [key, Object.hasOwn(parsed, key) ? asStored(value, parsed[key]) : value]),
  );
}
