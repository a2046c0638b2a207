import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../cli/support/releases';

/** A code block or a code span that calls kubectl. */
export interface Example {
  page: string;
  /** The nearest heading above it. */
  section: string;
  /** A block's language, or `span`. */
  language: string;
  text: string;
}

const HEADING_OR_CODE = /^#+ (.*)|^( *)```(\w*)\n([^]*?)^ *```$|`([^`]+)`/gm;

const CALLS_KUBECTL = /\bkubectl +[-a-z]/;

function piecesOf(page: string): Example[] {
  let section = '';
  return [...readFileSync(path.join(ROOT, page), 'utf8').matchAll(HEADING_OR_CODE)].flatMap(
    ([, heading, indent, language, block, span]) => {
      section = heading ?? section;
      const text = block?.replace(new RegExp(`^${indent}`, 'gm'), '') ?? span?.replace(/\s+/g, ' ');
      return text ? [{ page, section, language: language ?? 'span', text }] : [];
    },
  );
}

export function kubectlExamples(): Example[] {
  const docs = readdirSync(path.join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  return ['README.md', ...docs.map((name) => `docs/${name}`)]
    .flatMap(piecesOf)
    .filter(({ text }) => CALLS_KUBECTL.test(text.replace(/(^| )#.*/gm, '')));
}

/** The code block of a page that starts with these words. */
export function commandOf(page: string, start: string): string {
  const found = piecesOf(page).find(({ language, text }) => language === 'sh' && text.startsWith(start));
  if (!found) throw new Error(`${page} has no command that starts with "${start}".`);
  return found.text;
}

/** The first YAML block of a page's section. */
export function yamlOf(page: string, section: string): string {
  const found = piecesOf(page).find((piece) => piece.section === section && piece.language === 'yaml');
  if (!found) throw new Error(`${page} has no YAML under "${section}".`);
  return found.text;
}

/** The commands of a script, in the groups that blank lines set apart. */
export function groupsOf(script: string): string[][] {
  return script
    .split(/\n\n+/)
    .map((group) => group.split(/(?<![\\|&])\n/).filter((line) => /^[^#]/.test(line)));
}
