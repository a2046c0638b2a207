import { isValidKey, isValidValue } from './grammar';

export interface Term {
  key: string;
  operator: 'exists' | 'absent' | '=' | '!=' | 'in' | 'notin';
  values: string[];
}

const MAX_LENGTH = 1000;

function readTerm(source: string): Term | undefined {
  const [, not, bareKey] = /^(!?)\s*([^\s!=]+)$/.exec(source) ?? [];
  if (bareKey) return { key: bareKey, operator: not ? 'absent' : 'exists', values: [] };

  const [, key, sign, value] = /^([^\s!=]+)\s*(==?|!=)\s*([^\s!=]+)$/.exec(source) ?? [];
  if (key && value) return { key, operator: sign === '!=' ? '!=' : '=', values: [value] };

  const [, setKey, word, items] = /^(\S+)\s+(in|notin)\s+\((.*)\)$/.exec(source) ?? [];
  if (!setKey || items === undefined) return undefined;
  return {
    key: setKey,
    operator: word as 'in' | 'notin',
    values: items.split(',').map((item) => item.trim()),
  };
}

function isValidTerm(term: Term | undefined): term is Term {
  return !!term && isValidKey(term.key) && term.values.every((value) => value !== '' && isValidValue(value));
}

/** Reads Hetzner's selector grammar. Undefined for what Hetzner refuses or gives a surprising meaning. */
export function parseSelector(selector: string): Term[] | undefined {
  if (selector.length > MAX_LENGTH) return undefined;
  const terms = selector
    .trim()
    .replace(/,$/, '')
    .split(/,(?![^()]*\))/)
    .map((source) => readTerm(source.trim()));
  return terms.every(isValidTerm) ? terms : undefined;
}

export function termHolds({ key, operator, values }: Term, labels: ReadonlyMap<string, string>): boolean {
  const value = labels.get(key);
  if (operator === 'exists' || operator === 'absent')
    return (value === undefined) === (operator === 'absent');
  // Unlike in Kubernetes, a server without the key does not match `!=`.
  if (value === undefined) return operator === 'notin';
  return values.includes(value) === (operator === '=' || operator === 'in');
}
