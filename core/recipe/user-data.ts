import { isCloudConfig, readCloudConfig, splitDocuments } from '../cloud-init/cloud-config';
import { isSameData } from '../driver/config';
import { array } from '../hetzner/json';
import { byText } from '../memo';
import { addressScript, sourceIn, type AddressSource } from './address-script';

// Our script goes into the user's text without touching a character of it, so that it can be taken out again.

const HEADER = '#cloud-config\n';
const FIRST_CONTENT = /^(?!---|%)[ \t]*[^\s#]/m;
const RUNCMD =
  /^["']?runcmd["']?[ \t]*:[ \t]*(?:(\[)|(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*(?=([ \t]*)-\s|))/m;

function itemOf(script: string, indent: string): string {
  return `${indent}- |\n${script.replace(/^(?=.)/gm, `${indent}  `)}`;
}

function insertionInto(own: string, script: string): { at: number; text: string } | undefined {
  if (own.startsWith('#!')) return { at: own.indexOf('\n') + 1, text: script };
  if (!isCloudConfig(own)) return undefined;
  const runcmd = RUNCMD.exec(own);
  if (!runcmd)
    return { at: FIRST_CONTENT.exec(own)?.index ?? own.length, text: `runcmd:\n${itemOf(script, '  ')}` };
  const [whole, bracket, indent = '  '] = runcmd;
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

/**
 * The user's cloud-init with the address script as its first command. Undefined if it has no place for one.
 *
 *   #cloud-config          #cloud-config
 *   runcmd:          →     runcmd:
 *     - echo hello           - |
 *                              (the script)
 *                            - echo hello
 */
export function withAddressScript(typed: string, source: AddressSource): string | undefined {
  const script = addressScript(source);
  const text = typed.trim() ? typed : HEADER;
  const own = /\n/.test(text) && !/:[ \t]*$/.test(text) ? text : `${text}\n`;
  const insertion = insertionInto(own, script);
  if (!insertion) return undefined;
  const lineEnd = insertion.at === own.length && !own.endsWith('\n') ? '\n' : '';
  const merged = own.slice(0, insertion.at) + lineEnd + insertion.text + own.slice(insertion.at);
  return keepsMeaning(own, merged, script) ? merged : undefined;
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
  const pieces = [
    `runcmd:\n${itemOf(script, '  ')}`,
    itemOf(script, indent),
    `${JSON.stringify(script)}, `,
    script,
  ];
  const own = pieces
    .map((piece) => text.replace(piece, ''))
    .find((rest) => withAddressScript(rest, source) === text);
  if (own === undefined) return { own: text };
  return { own: own === HEADER ? '' : own, source };
});
