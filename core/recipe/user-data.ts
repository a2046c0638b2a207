import { isCloudConfig, readCloudConfig, splitDocuments } from '../cloud-init/cloud-config';
import { array } from '../common/json';
import { byText, remembered } from '../common/memo';
import { isSameData, textOf, type Config } from '../driver/config';
import { addressScript, sourceIn, type AddressSource } from './address-script';
import { routeRangeIn, routeScript } from './route-script';

// Our scripts go into the user's text without touching a character of it, so that they can be taken out again.

/** What our part of a pool's cloud-init is made from. */
export interface Scripts {
  address?: AddressSource;
  /** The range of the network that leads out. */
  route?: string;
}

/** A script, and the list of a cloud-config whose first command it is. */
interface Command {
  key: 'runcmd' | 'bootcmd';
  script: string;
}

const HEADER = '#cloud-config\n';
const FIRST_CONTENT = /^(?!---|%)[ \t]*[^\s#]/m;
/** After a key: its `[`, or else the comments up to its first item, whose indentation is captured. */
const LIST_START = /[ \t]*:[ \t]*(?:(\[)|(?:[ \t]*(?:#.*)?(?:\r?\n|(?![^])))+(?=([ \t]*)-\s|))/;

const addressCommand = (source: AddressSource): Command => ({ key: 'runcmd', script: addressScript(source) });
/** The route has to stand before cloud-init installs any package. */
const routeCommand = (range: string): Command => ({ key: 'bootcmd', script: routeScript(range) });

function itemOf(script: string, indent: string): string {
  return `${indent}- |\n${script.replace(/^(?=.)/gm, `${indent}  `)}`;
}

function listOf({ key, script }: Command): string {
  return `${key}:\n${itemOf(script, '  ')}`;
}

function insertionInto(own: string, command: Command): { at: number; text: string } | undefined {
  const { key, script } = command;
  if (own.startsWith('#!')) return { at: own.indexOf('\n') + 1 || own.length, text: script };
  if (!isCloudConfig(own)) return undefined;
  const list = new RegExp(`^["']?${key}["']?${LIST_START.source}`, 'm').exec(splitDocuments(own).first);
  if (!list) return { at: FIRST_CONTENT.exec(own)?.index ?? own.length, text: listOf(command) };
  // Under an empty list the item is not indented, which tells the user's key from one that we added.
  const [whole, bracket, indent = ''] = list;
  return {
    at: list.index + whole.length,
    text: bracket ? `${JSON.stringify(script)}, ` : itemOf(script, indent),
  };
}

/** Broken YAML has its own finding, and is merged as well as it can be. */
function keepsMeaning(own: string, merged: string, { key, script }: Command): boolean {
  const [before, after] = [own, merged].map((text) => readCloudConfig(splitDocuments(text).first));
  if (!before || !after || before.fault || own.startsWith('#!')) return true;
  const { [key]: earlier, ...rest } = before.settings;
  const { [key]: commands, ...others } = after.settings;
  return isSameData([rest, [script, ...array(earlier)]], [others, commands]);
}

function merge(typed: string, command: Command): string | undefined {
  const own = typed.trim() ? typed : HEADER;
  const insertion = insertionInto(own, command);
  if (!insertion) return undefined;
  const endsLine = insertion.text.endsWith('\n') && insertion.at === own.length && !own.endsWith('\n');
  const merged =
    own.slice(0, insertion.at) + (endsLine ? '\n' : '') + insertion.text + own.slice(insertion.at);
  return keepsMeaning(own, merged, command) ? merged : undefined;
}

/** The reverse. Undefined unless the script is there exactly as it was written. */
function without(text: string, command: Command): string | undefined {
  const { script } = command;
  const mark = script.slice(0, script.indexOf('\n'));
  const [, indent = ''] = new RegExp(`^([ \\t]*)- \\|\\n[ \\t]*${mark}`, 'm').exec(text) ?? [];
  const pieces = [itemOf(script, indent), listOf(command), `${JSON.stringify(script)}, `, script];
  const own = pieces.map((piece) => text.replace(piece, '')).find((rest) => merge(rest, command) === text);
  return own === HEADER ? '' : own;
}

/**
 * The user's cloud-init with our scripts as its first commands. Undefined if it has no place for one.
 * Scripts of ours that the text already has are replaced.
 *
 *   #cloud-config          #cloud-config
 *   runcmd:          →     runcmd:
 *     - echo hello           - |
 *                              (the script)
 *                            - echo hello
 */
export function joinUserData(typed: string, scripts: Scripts): string | undefined {
  return remembered(splitUserData(typed), JSON.stringify(scripts), () => joined(typed, scripts));
}

function joined(typed: string, { address, route }: Scripts): string | undefined {
  const { own } = splitUserData(typed);
  const addressed = address ? merge(own, addressCommand(address)) : own;
  return route && addressed !== undefined ? merge(addressed, routeCommand(route)) : addressed;
}

export function hasScripts({ address, route }: Scripts): boolean {
  return Boolean(address ?? route);
}

/** Cloud-init that has no place for them stays as it is. */
export function withScripts(own: Config, scripts: Scripts): Config {
  const userData = hasScripts(scripts) && joinUserData(textOf(own, 'userData'), scripts);
  return userData ? { ...own, userData } : own;
}

/** The reverse. A script that someone has changed is theirs, and stays in their text. */
export const splitUserData = byText((text): { own: string; scripts: Scripts } => {
  const [route, address] = [routeRangeIn(text), sourceIn(text)];
  const unrouted = route && without(text, routeCommand(route));
  const own = address && without(unrouted ?? text, addressCommand(address));
  return {
    own: own ?? unrouted ?? text,
    scripts: { ...(own !== undefined && { address }), ...(unrouted !== undefined && { route }) },
  };
});

export function withoutScripts(config: Config): Config {
  const { own, scripts } = splitUserData(textOf(config, 'userData'));
  return hasScripts(scripts) ? { ...config, userData: own } : config;
}
