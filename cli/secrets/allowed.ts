import { isMapping, PLACEHOLDER, TOKEN_LENGTH, TOKEN_LIKE, type Json } from '../../core/facts';

// The words in which the allow-lists are written.

/** Whether a value is known to hold no secret. */
export type Allowed = (value: unknown) => boolean;

/** What may be printed of a value. It adds the name of each part that it withholds. */
export type Filter = (value: unknown, name: string, withheld: string[]) => unknown;

export const COMMENTS = ' (comments)';

export function matching(pattern: RegExp): Allowed {
  return (value) => ['string', 'number'].includes(typeof value) && pattern.test(String(value));
}

export function anyOf(...choices: Allowed[]): Allowed {
  return (value) => choices.some((isAllowed) => isAllowed(value));
}

export function listOf(isAllowed: Allowed): Allowed {
  return (value) => Array.isArray(value) && value.every(isAllowed);
}

export function mappingOf(keys: Record<string, Allowed>): Allowed {
  return (value) =>
    isMapping(value) &&
    Object.keys(value).every((key) => Object.hasOwn(keys, key) && keys[key]?.(value[key]));
}

/** A switch or an empty value has no room for a secret, whatever it is called. */
export const BLANK: Allowed = (value) => typeof value === 'boolean' || value === null || value === '';

/** Of a package, a host, a user or the like. It is shorter than a token. */
export const NAME = matching(/^\w[\w.+/=~-]{0,62}$/);
export const NAMES = anyOf(listOf(NAME), matching(/^\w[\w.-]{0,62}(, ?\w[\w.-]{0,62})*$/));
export const PATH = matching(/^(\/[\w.@-]{1,63})+\/?$/);

/** With a comment of one word, since a longer one is free text. */
export const PUBLIC_KEY = matching(/^(ssh|ecdsa|sk)-[\w@.-]{1,50} AAAA[\w+/]+=*( [\w@.+-]{1,63})?\s*$/);

/** Neither a token, nor a URL with a password or a query. */
export function isPlain(text: string): boolean {
  const url = text.indexOf('://');
  return (
    (text.length < TOKEN_LENGTH || text.search(TOKEN_LIKE) < 0) && (url < 0 || !/[@?]/.test(text.slice(url)))
  );
}

/** All of a value, or else the placeholder. */
export function whole(isAllowed: Allowed): Filter {
  return (value, name, withheld) => {
    if (BLANK(value) || isAllowed(value)) return value;
    withheld.push(name);
    return PLACEHOLDER;
  };
}

export const NOTHING = whole(BLANK);

export function eachItem(filter: Filter): Filter {
  return (value, name, withheld) =>
    Array.isArray(value) ? value.map((item) => filter(item, name, withheld)) : filter(value, name, withheld);
}

/** A key that is not listed keeps its name if that consists of words, so that the reader learns what is missing. */
export function eachKey(filters: Record<string, Filter>, otherwise = NOTHING): Filter {
  return (value, name, withheld) => {
    if (!isMapping(value)) return otherwise(value, name, withheld);
    const entries = Object.entries(value as Json).map(([key, each]) => {
      if (!/^[a-z]{1,15}([_-][a-z]{1,15}){0,4}$/.test(key))
        return [NOTHING(key, name, withheld), PLACEHOLDER];
      const filter = (Object.hasOwn(filters, key) && filters[key]) || NOTHING;
      return [key, filter(each, `${name}.${key}`, withheld)];
    });
    return Object.fromEntries(entries);
  };
}
