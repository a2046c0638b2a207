import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { loadAll, YAMLException, type EventType, type State } from 'js-yaml';
import { expandsSafely, KUBECTL_SCHEMA, MAX_EXPANSION, mayHaveAlias, withoutQuotes } from '../../core/facts';
import { InputError } from '../errors';
import type { InputFile } from './files';
import { Allowance } from './limits';
import { Node } from './node';

/** Where one JSON value follows another, as `jq '.items[]'` and `cat *.json` print them. */
const NEXT_JSON_VALUE = /\{(?<=\}\s*^\{)/gm;

/** What copying from a page or an editor leaves behind, and the parser reports only as a stray line. */
const LEFTOVERS = {
  'a Markdown fence': /^```/m,
  'a no-break space': /(^|[:-]) *\u00A0/m,
  'a // comment': /^[ \t]*\/\//m,
};

/** The documents of a YAML or JSON file, but for the empty ones. JSON is YAML too, so one parser reads both. */
export function parseDocuments({ name, path = name, bytes }: InputFile, allowance = new Allowance()): Node[] {
  const text = legacyHookDecode(bytes);
  const undecodable = text.indexOf('\uFFFD');
  if (undecodable >= 0 && !isUtf8(bytes)) {
    const line = lineAt(text, undecodable);
    throw new InputError(`${name}, line ${line}: this is not UTF-8 text. Save the file as UTF-8.`);
  }

  const spans = new Map<unknown, Span>();
  const count: Count = (isCollection) => allowance.spendValue(isCollection, name);
  let documents: unknown[];
  try {
    documents = loadAll(text.replace(NEXT_JSON_VALUE, '--- {'), null, {
      schema: KUBECTL_SCHEMA,
      listener: listenerFor(spans, count),
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? `, line ${error.mark.line + 1}, column ${error.mark.column + 1}` : '';
    throw new InputError(
      `${name}${place}: this is not valid YAML or JSON (${withoutQuotes(error.reason)}).${hintOn(text)}`,
    );
  }

  // What an alias stands for is copied later, so it counts each time.
  const isAliased = mayHaveAlias(text);
  if (isAliased && !expandsSafely(documents, text, count)) {
    throw new InputError(
      `${name}: its YAML aliases loop, or make it over ${MAX_EXPANSION} times larger. Write the values out.`,
    );
  }
  const source = {
    file: path,
    lineOf: (value: unknown) => spans.get(value)?.line,
    lengthOf: (value: unknown) => (isAliased ? undefined : spans.get(value)?.length),
  };
  return documents
    .map(
      (value, at) => new Node(value, documents.length > 1 ? `${name}, document ${at + 1}` : name, '', source),
    )
    .filter((document) => document.isSet);
}

interface Span {
  line: number;
  length: number;
}

type Count = (isCollection: boolean) => void;

/** Counts values while they are built, and notes where each mapping lies that could be an object. */
function listenerFor(spans: Map<unknown, Span>, count: Count): (event: EventType, state: State) => void {
  const starts: number[] = [];
  let previous: unknown;
  return (event, state) => {
    if (event === 'open') return void starts.push(state.line + 1, state.position);
    const position = starts.pop() ?? 0;
    const line = starts.pop() ?? 1;
    const { kind } = state;
    if (kind !== 'mapping' && kind !== 'sequence') return count(false);
    // The parser reports a collection twice where it first took it for a key.
    if (state.result === previous) return;
    if (kind === 'mapping') compactConfig(state);
    const { result } = state;
    previous = result;
    count(true);
    if (kind === 'mapping' && (result.kind || result.type || result.spec || result.hetznerConfig)) {
      spans.set(result, { line, length: state.position - position });
    }
  };
}

/**
 * The parser builds a mapping of many keys as a hash table. A copy is smaller and quicker to read, and the table
 * is freed while it is young. One with an anchor stays, as its aliases must be the same object.
 */
function compactConfig(state: State & { anchor?: string | null }): void {
  if (state.result.serverType && state.anchor === null) state.result = { ...state.result };
}

function hintOn(text: string): string {
  const found = Object.entries(LEFTOVERS).find(([, pattern]) => pattern.test(text));
  return found ? ` Line ${lineAt(text, text.search(found[1]))} has ${found[0]}.` : '';
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}
