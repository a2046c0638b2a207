import type { Json } from './json';

/** Aliases may make a text this many times larger, plus an allowance that suits short ones. */
export const MAX_EXPANSION = 10;
const EXPANSION_ALLOWANCE = 2 ** 20;
const MAX_DEPTH = 100;

export function mayHaveAlias(yaml: string): boolean {
  return yaml.includes('*') && /(^|[\s[{,])&\S/.test(yaml);
}

/** Whether what was read from a YAML text stays within bounds, with its aliases written out. So does the work. */
export function expandsSafely(root: unknown, yaml: string, count?: (isCollection: boolean) => void): boolean {
  let room = yaml.length * MAX_EXPANSION + EXPANSION_ALLOWANCE;
  const visit = (value: unknown, depth: number): boolean => {
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0 || depth > MAX_DEPTH) return false;
    count?.(typeof value === 'object' && value !== null);
    if (typeof value !== 'object' || value === null) return true;
    if (Array.isArray(value)) return value.every((item) => visit(item, depth + 1));
    return Object.keys(value).every((key) => visit(key, depth) && visit((value as Json)[key], depth + 1));
  };
  return visit(root, 0);
}
