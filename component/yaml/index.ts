// What js-yaml's loader requires, under its own names. The originals also write YAML and quote it in errors.

export { DEFAULT_SCHEMA } from './schema';

export const common = {
  isObject: (value: unknown): boolean => typeof value === 'object' && value !== null,
  repeat: (text: string, count: number): string => text.repeat(Math.max(count, 0)),
};

export class YAMLException extends Error {
  constructor(
    readonly reason: string,
    readonly mark?: object,
  ) {
    super(reason);
  }
}

export function makeSnippet(): null {
  return null;
}
