import { isCloudConfig, readCloudConfig, splitDocuments } from '../cloud-init/cloud-config';
import { array } from '../common/json';
import { byText } from '../common/memo';
import { isSameData, textOf, type Config } from '../driver/config';
import { addressScript, sourceIn, type AddressSource } from './address-script';

// Our script goes into the user's text without touching a character of it, so that it can be taken out again.

const HEADER = '#cloud-config\n';
const FIRST_CONTENT = /^(?!---|%)[ \t]*[^\s#]/m;
/** The key, and then its `[`, or else the comments up to its first item, whose indentation is captured. */
const RUNCMD = /^["']?runcmd["']?[ \t]*:[ \t]*(?:(\[)|(?:[ \t]*(?:#.*)?(?:\r?\n|(?![^])))+(?=([ \t]*)-\s|))/m;

function itemOf(script: string, indent: string): string {
  return `${indent}- |\n${script.replace(/^(?=.)/gm, `${indent}  `)}`;
}

function listOf(script: string): string {
  return `runcmd:\n${itemOf(script, '  ')}`;
}

function insertionInto(own: string, script: string): { at: number; text: string } | undefined {
  if (own.startsWith('#!')) return { at: own.indexOf('\n') + 1 || own.length, text: script };
  if (!isCloudConfig(own)) return undefined;
  const runcmd = RUNCMD.exec(splitDocuments(own).first);
  if (!runcmd) return { at: FIRST_CONTENT.exec(own)?.index ?? own.length, text: listOf(script) };
  // Under an empty runcmd the item is not indented, which tells the user's key from one that we added.
  const [whole, bracket, indent = ''] = runcmd;
  return {
    at: runcmd.index + whole.length,
    text: bracket ? `${JSON.stringify(script)}, ` : itemOf(script, indent),
  };
}

/** Broken YAML has its own finding, and is merged as well as it can be. */
function keepsMeaning(own: string, merged: string, script: string): boolean {
  const [before, after] = [own, merged].map((text) => readCloudConfig(splitDocuments(text).first));
  if (!before || !after || before.fault || own.startsWith('#!')) return true;
  const { runcmd, ...rest } = before.settings;
  const { runcmd: commands, ...others } = after.settings;
  return isSameData([rest, [script, ...array(runcmd)]], [others, commands]);
}

function merge(typed: string, script: string): string | undefined {
  const own = typed.trim() ? typed : HEADER;
  const insertion = insertionInto(own, script);
  if (!insertion) return undefined;
  const endsLine = insertion.text.endsWith('\n') && insertion.at === own.length && !own.endsWith('\n');
  const merged =
    own.slice(0, insertion.at) + (endsLine ? '\n' : '') + insertion.text + own.slice(insertion.at);
  return keepsMeaning(own, merged, script) ? merged : undefined;
}

/**
 * The user's cloud-init with the address script as its first command. Undefined if it has no place for one.
 * A script of ours that the text already has is replaced.
 *
 *   #cloud-config          #cloud-config
 *   runcmd:          →     runcmd:
 *     - echo hello           - |
 *                              (the script)
 *                            - echo hello
 */
export function withAddressScript(typed: string, source: AddressSource): string | undefined {
  return merge(splitUserData(typed).own, addressScript(source));
}

/** Cloud-init that has no place for the script stays as it is. */
export function withScript(own: Config, source: AddressSource | undefined): Config {
  const userData = source && withAddressScript(textOf(own, 'userData'), source);
  return userData ? { ...own, userData } : own;
}

export interface UserData {
  own: string;
  /** Set where our script is in it, exactly as it was written. */
  source?: AddressSource;
}

/** The reverse. A script that someone has changed is theirs, and stays in their text. */
export const splitUserData = byText((text): UserData => {
  const source = sourceIn(text);
  if (!source) return { own: text };
  const script = addressScript(source);
  const [, indent = ''] = /^([ \t]*)- \|\n[ \t]*# ui-driver-hetzner/m.exec(text) ?? [];
  const pieces = [itemOf(script, indent), listOf(script), `${JSON.stringify(script)}, `, script];
  const own = pieces.map((piece) => text.replace(piece, '')).find((rest) => merge(rest, script) === text);
  if (own === undefined) return { own: text };
  return { own: own === HEADER ? '' : own, source };
});
