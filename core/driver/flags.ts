import { maskToken, TOKEN_MASK } from '../common/tokens';
import { itemsOf, setKeysOf, textOf, type Config, type Engine } from './config';
import { FIELDS, type Key } from './fields';

export interface Flag {
  key: Key;
  name: string;
  /** Absent for a switch. The token is masked. */
  value?: string;
}

function spellFlag(key: string): string {
  return `--hetzner-${key.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase()}`;
}

// An audit asks for the same few names thousands of times.
const KNOWN_FLAGS = new Map(Object.keys(FIELDS).map((key) => [key, spellFlag(key)]));

export function flagName(key: Key): string {
  return KNOWN_FLAGS.get(key) ?? spellFlag(key);
}

/** Go prints a JSON number from a million up in exponent form. */
function printed(value: number): string {
  if (Math.abs(value) < 1e6) return String(value);
  return value.toExponential().replace(/e\+(\d)$/, 'e+0$1');
}

/** Rancher passes over a map, and over a list's item that is no string. */
function textsOf(value: unknown): string[] {
  if (typeof value === 'number') return [printed(value)];
  return itemsOf(value).filter((item) => typeof item === 'string');
}

function argumentOf({ name, value }: Flag): string {
  return value === undefined ? name : `${name}=${value}`;
}

/** The flags that Rancher passes for a stored config. RKE1 shuffles them; RKE2 sorts them, lists too. */
export function flagsOf(config: Config, engine: Engine): Flag[] {
  const token = textOf(config, 'apiToken');
  const flags: Flag[] = [];
  for (const key of setKeysOf(config)) {
    const value = config[key];
    const name = flagName(key);
    if (key === 'apiToken') flags.push({ key, name, value: TOKEN_MASK });
    else if (value === true) flags.push({ key, name });
    else for (const text of textsOf(value)) flags.push({ key, name, value: maskToken(text, token) });
  }
  const order = engine === 'rke2' ? argumentOf : ({ name }: Flag): string => name;
  return flags.sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)));
}

export function argumentsOf(config: Config, engine: Engine): string[] {
  return flagsOf(config, engine).map(argumentOf);
}

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replace(/'/g, `'\\''`)}'`;
}

/** Rancher uses no shell. The quotes keep a value text for someone who copies the line into one. */
export function formatFlag({ name, value }: Flag, engine: Engine): string {
  const words = value === undefined ? [name] : [name, value];
  return words.map(shellWord).join(engine === 'rke1' ? ' ' : '=');
}

export const CREATE_COMMAND = 'rancher-machine create --driver hetzner';
