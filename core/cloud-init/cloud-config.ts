import { load, type LoadOptions, type YAMLException } from 'js-yaml';
import { object, type Json } from '../common/json';
import { byText } from '../common/memo';

export interface CloudConfig {
  /** Empty where there is a fault. */
  settings: Json;
  /** `about` leaves the line's number out, since a line that is added above a fault makes it no new one. */
  fault?: { description: string; about: unknown[] };
}

/** Both cloud-init and Rancher go by the first characters alone, so a comment may follow them. */
export function isCloudConfig(text: string): boolean {
  return /^#cloud-config(?!-)/.test(text);
}

/** The parser's message shows the lines around the fault, and its reason can quote an alias or a tag. */
export function withoutQuotes(reason: string): string {
  return /alias|tag/.test(reason) ? reason.replace(/( "| !<|: ).*/s, '') : reason;
}

export function readWith(text: string, options: LoadOptions = {}): CloudConfig {
  try {
    // `json` lets a key repeat, as cloud-init does.
    const value = load(text, { json: true, ...options }) ?? {};
    const settings = object(value);
    if (settings === value) return { settings };
    return { settings, fault: { description: 'is not a mapping of keys to values', about: [] } };
  } catch (thrown) {
    const { mark, reason = 'nested too deeply' } = thrown as Partial<YAMLException>;
    const description = `is not valid YAML${mark ? ` in line ${mark.line + 1}` : ''}: ${withoutQuotes(reason)}`;
    const line = (mark && text.split('\n')[mark.line]) ?? '';
    return { settings: {}, fault: { description, about: [reason, line.trim()] } };
  }
}

export const readCloudConfig = byText(readWith);

/** The first line that repeats a key, in a text that is otherwise valid. */
export function repeatedLineOf(text: string, options: LoadOptions = {}): number | undefined {
  try {
    load(text, options);
    return undefined;
  } catch (thrown) {
    return (thrown as YAMLException).mark.line + 1;
  }
}

const CONTENT = /^[ \t]*(?!---|\.\.\.)[^\s#%]/m;

/** Rancher reads only a text's first YAML document. */
export function splitDocuments(text: string): { first: string; hasMore: boolean } {
  const markers = [...text.matchAll(/^(---|\.\.\.)(?=\s|$)/gm)];
  const start = CONTENT.exec(text)?.index ?? text.length;
  const end = markers.find(({ index }) => index > start)?.index ?? text.length;
  return { first: text.slice(0, end), hasMore: CONTENT.test(text.slice(end)) };
}
