import { invalid } from './refusal';

export type Labels = Record<string, string>;

function isName(text: string): boolean {
  return text.length <= 63 && /^[A-Za-z0-9]/.test(text) && /^[\w.-]*[A-Za-z0-9]$/.test(text);
}

function isSubdomain(text: string): boolean {
  return text.length <= 253 && text.split('.').every((part) => /^(?!-)[a-z0-9-]+(?<!-)$/.test(part));
}

function isKey(key: string): boolean {
  const [name = '', prefix, ...more] = key.split('/').reverse();
  return isName(name) && (prefix === undefined || isSubdomain(prefix)) && more.length === 0;
}

export function requireValidLabels(labels: Labels = {}): Labels {
  for (const [key, value] of Object.entries(labels)) {
    if (!isKey(key) || (value !== '' && !isName(value))) invalid('a label is malformed');
  }
  return labels;
}

/** Only terms of the forms `key` and `key=value` are followed. Any other selects nothing. */
export function selects(selector: string, labels: Labels): boolean {
  const terms = Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${value}`]);
  return selector.split(',').every((term) => terms.includes(term));
}
