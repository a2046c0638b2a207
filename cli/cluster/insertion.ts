import { isSeq, parseAllDocuments, visit, type Document, type YAMLSeq } from 'yaml';
import { toYaml } from '../../core/facts';
import type { Cluster } from '../../core/planning';

// Adds to a file's text, so that its comments and its layout stay as they are.

interface Insertion {
  at: number;
  text: string;
}

function poolListIn(document: Document, { name, namespace }: Cluster): YAMLSeq | undefined {
  let found: YAMLSeq | undefined;
  visit(document, {
    Map(_, map) {
      const pools = map.getIn(['spec', 'rkeConfig', 'machinePools']);
      const identity = ['name', 'namespace'].map((key) => String(map.getIn(['metadata', key]) ?? ''));
      if (isSeq(pools) && identity.join() === [name, namespace].join()) found = pools;
    },
  });
  return found;
}

function entriesFor(text: string, list: YAMLSeq, entries: readonly object[]): Insertion {
  const [start = 0] = list.range ?? [];
  const [, end = 0] = (list.items.at(-1) as YAMLSeq | undefined)?.range ?? [];
  if (list.flow) return { at: end, text: entries.map((entry) => `, ${JSON.stringify(entry)}`).join('') };
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  const at = text.indexOf('\n', end - 1) + 1 || text.length;
  return { at, text: (text[at - 1] === '\n' ? '' : '\n') + toYaml(entries).replace(/^(?=.)/gm, indent) };
}

/** The text with these entries in the cluster's list of pools, and their configs before the cluster. Undefined if it lacks that list. */
export function withPoolsAdded(
  text: string,
  cluster: Cluster,
  entries: readonly object[],
  configs: readonly object[],
): string | undefined {
  const documents = parseAllDocuments(text).map((document) => ({
    document,
    list: poolListIn(document, cluster),
  }));
  const { document, list } = documents.filter((each) => each.list).at(-1) ?? {};
  if (!document || !list) return undefined;
  const hasMarker = document.directives.docStart;
  const head = configs.map((config) => `---\n${toYaml(config)}`).join('') + (hasMarker ? '' : '---\n');
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const insert = (whole: string, { at, text: added }: Insertion): string =>
    whole.slice(0, at) + added.replaceAll('\n', lineEnd) + whole.slice(at);
  const [start] = document.range;
  return insert(insert(text, entriesFor(text, list, entries)), { at: start, text: head });
}
