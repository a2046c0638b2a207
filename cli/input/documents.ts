import { isUtf8 } from 'node:buffer';
import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { decode } from 'whatwg-encoding';
import type { Json } from '../../core/hetzner/json';
import { InputError } from '../errors';
import type { InputFile } from './files';

/** Aliases may make a file this many times larger, plus an allowance that suits small files. */
const MAX_EXPANSION = 10;
const EXPANSION_ALLOWANCE = 2 ** 20;
const MAX_DEPTH = 100;

/** As for kubectl, a date is text and `<<` merges. */
const SCHEMA = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
});

/** Where one JSON value follows another, as `jq '.items[]'` and `cat *.json` print them. */
const NEXT_JSON_VALUE = /\{(?<=\}\s*^\{)/gm;

/** What copying from a page or an editor leaves behind, and the parser reports only as a stray line. */
const LEFTOVERS = {
  'a Markdown fence': /^```/m,
  'a no-break space': /(^|[:-]) *\u00A0/m,
  'a // comment': /^[ \t]*\/\//m,
};

/** The documents of a YAML or JSON file. JSON is YAML too, so one parser reads both. */
export function parseDocuments({ name, bytes }: InputFile): unknown[] {
  const text = decode(bytes, 'UTF-8');
  const undecodable = text.indexOf('\uFFFD');
  if (undecodable >= 0 && !isUtf8(bytes)) {
    const line = lineAt(text, undecodable);
    throw new InputError(`${name}, line ${line}: this is not UTF-8 text. Save the file as UTF-8.`);
  }

  let documents: unknown[];
  try {
    documents = loadAll(text.replace(NEXT_JSON_VALUE, '--- {'), null, { schema: SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? `, line ${error.mark.line + 1}, column ${error.mark.column + 1}` : '';
    throw new InputError(
      `${name}${place}: this is not valid YAML or JSON (${causeOf(error)}).${hintOn(text)}`,
    );
  }

  if (!fits(documents, text.length * MAX_EXPANSION + EXPANSION_ALLOWANCE)) {
    throw new InputError(
      `${name}: its YAML aliases loop, or make it over ${MAX_EXPANSION} times larger. Write the values out.`,
    );
  }
  return documents;
}

/** The parser's message shows the lines around the fault, and its reason can quote an alias or a tag. */
function causeOf({ reason }: YAMLException): string {
  return /alias|tag/.test(reason) ? reason.replace(/( "| !<|: ).*/s, '') : reason;
}

function hintOn(text: string): string {
  const found = Object.entries(LEFTOVERS).find(([, pattern]) => pattern.test(text));
  return found ? ` Line ${lineAt(text, text.search(found[1]))} has ${found[0]}.` : '';
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}

/** Whether the value, with its aliases written out, stays within a size. The work is bounded by that size. */
function fits(root: unknown, size: number): boolean {
  let room = size;
  const visit = (value: unknown, depth: number): boolean => {
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0 || depth > MAX_DEPTH) return false;
    if (typeof value !== 'object' || value === null) return true;
    if (Array.isArray(value)) return value.every((item) => visit(item, depth + 1));
    return Object.keys(value).every((key) => visit(key, depth) && visit((value as Json)[key], depth + 1));
  };
  return visit(root, 0);
}
