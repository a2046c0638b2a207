import { isUtf8 } from 'node:buffer';
import { loadAll, YAMLException } from 'js-yaml';
import { decode } from 'whatwg-encoding';
import { InputError } from '../errors';
import type { InputFile } from './files';

/** Aliases may make a file this many times larger, plus an allowance that suits small files. */
const MAX_EXPANSION = 10;
const EXPANSION_ALLOWANCE = 2 ** 20;
const MAX_DEPTH = 100;

/** Where one JSON value follows another, as `jq '.items[]'` and `cat *.json` print them. */
const NEXT_JSON_VALUE = /^(?=\{)(?<=\}\s*)/gm;

/** The documents of a YAML or JSON file. JSON is YAML too, so one parser reads both. */
export function parseDocuments({ name, bytes }: InputFile): unknown[] {
  const text = decode(bytes, 'UTF-8');
  const undecodable = text.indexOf('\uFFFD');
  if (undecodable >= 0 && !isUtf8(bytes)) {
    const line = text.slice(0, undecodable).split('\n').length;
    throw new InputError(`${name}, line ${line}: this is not UTF-8 text. Save the file as UTF-8.`);
  }

  let documents: unknown[];
  try {
    documents = loadAll(text.replace(NEXT_JSON_VALUE, '--- '));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? `, line ${error.mark.line + 1}, column ${error.mark.column + 1}` : '';
    throw new InputError(`${name}${place}: this is not valid YAML or JSON (${causeOf(error)}).`);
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

/** Whether the value, with its aliases written out, stays within a size. The work is bounded by that size. */
function fits(root: unknown, size: number): boolean {
  let room = size;
  const visit = (value: unknown, depth: number): boolean => {
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0 || depth > MAX_DEPTH) return false;
    if (typeof value !== 'object' || value === null) return true;
    if (Array.isArray(value)) return value.every((item) => visit(item, depth + 1));
    return Object.entries(value).every(([key, item]) => visit(key, depth) && visit(item, depth + 1));
  };
  return visit(root, 0);
}
