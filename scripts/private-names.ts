import { readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { FIELDS } from '../core/driver/fields';
import { ROOT } from './project';

const CORE = path.join(ROOT, 'core', path.sep);

/** Hetzner's keys are single words or snake_case, so none is among these. */
const CAMEL_CASE = /^[a-z]+[A-Z]/;

/**
 * The property names that a bundle of these files may shorten: core/ declares them, no other file has the word,
 * and they are neither a config key nor the text of a string.
 */
export function privateNames(sources: readonly string[]): string[] {
  const declared = new Set<string>();
  const exposed = new Set(Object.keys(FIELDS));
  function visit(node: ts.Node): void {
    const isMember = ts.isTypeElement(node) || ts.isClassElement(node) || ts.isObjectLiteralElement(node);
    if (isMember && node.name && ts.isIdentifier(node.name)) declared.add(node.name.text);
    if (ts.isStringLiteralLike(node)) exposed.add(node.text);
    ts.forEachChild(node, visit);
  }
  for (const file of sources) {
    const text = readFileSync(file, 'utf8');
    if (file.startsWith(CORE)) visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
    else for (const word of text.match(/\w+/g) ?? []) exposed.add(word);
  }
  return [...declared].filter((name) => CAMEL_CASE.test(name) && !exposed.has(name));
}
