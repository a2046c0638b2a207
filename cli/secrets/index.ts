import {
  fieldOf,
  isMapping,
  isSameData,
  isUnset,
  keysOf,
  maskTokens,
  PLACEHOLDER,
  SHORTEST_TOKEN,
  textOf,
  TOKEN_LIKE,
  type Config,
  type Key,
} from '../../core/facts';
import {
  anyOf,
  COMMENTS,
  eachItem,
  isPlain,
  matching,
  NOTHING,
  PUBLIC_KEY,
  whole,
  type Filter,
} from './allowed';
import { CLOUD_INIT } from './cloud-init';
import { MANIFEST } from './manifest';
import { ASSIGNMENT, OPTIONS, VARIABLE } from './settings';

// Decides what every command may print. Free text is printed only where an allow-list knows it to be harmless.

const CALLER_TOKEN = process.env.HCLOUD_TOKEN?.trim() ?? '';

const CERTIFICATES = whole(
  matching(/^\s*(-----BEGIN CERTIFICATE-----[\w+/=\s]+-----END CERTIFICATE-----\s*)+$/),
);

/** By the key that holds the text. */
const FREE_TEXT = new Map<string, Filter>(
  Object.entries({
    userData: CLOUD_INIT,
    additionalUserData: CLOUD_INIT,
    userDataFile: whole(matching(/^[\w./-]{1,63}$|^(\/[\w.-]{1,63})+$/)),
    additionalKey: eachItem(whole(anyOf(PUBLIC_KEY, matching(/^[\w@.-]{1,40}$/)))),
    additionalManifest: MANIFEST,
    agentEnvVars: eachItem(VARIABLE),
    caCerts: CERTIFICATES,
    endpointCA: CERTIFICATES,
  }),
);

function filterOf(key: string, parent: string): Filter | undefined {
  if (key.endsWith('-arg') || key.endsWith('-extra-env')) return eachItem(ASSIGNMENT);
  return key === 'config' && parent === 'controller' ? OPTIONS : FREE_TEXT.get(key);
}

/** A name, a label or an address. It passes unless something else has been pasted there. */
function nameOf(text: string, key: string, withheld: string[]): string {
  if (isPlain(text)) return text;
  withheld.push(key);
  const shown = text.replace(TOKEN_LIKE, PLACEHOLDER);
  return isPlain(shown) ? shown : PLACEHOLDER;
}

function filtered(value: unknown, key: string, withheld: string[]): unknown {
  if (typeof value === 'string') return nameOf(value, key, withheld);
  if (Array.isArray(value)) {
    const items = value.map((item) => filtered(item, key, withheld));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  if (!isMapping(value)) return value;
  // Nearly all of it passes, and is not copied.
  let entries: [string, unknown][] | undefined;
  for (const [at, inner] of Object.keys(value).entries()) {
    const [name, shown] = [
      nameOf(inner, key, withheld),
      (filterOf(inner, key) ?? filtered)(value[inner], inner, withheld),
    ];
    if (name !== inner || shown !== value[inner]) (entries ??= Object.entries(value))[at] = [name, shown];
  }
  return entries ? Object.fromEntries(entries) : value;
}

/** A token need not have the usual shape, and may then pass for a name. */
function withoutToken(value: unknown, token: string, name: string, withheld: string[]): unknown {
  if (token.length < SHORTEST_TOKEN) return value;
  if (Array.isArray(value)) return value.map((item) => withoutToken(item, token, name, withheld));
  if (typeof value !== 'string' || !value.includes(token)) return value;
  withheld.push(name);
  return value.replaceAll(token, PLACEHOLDER);
}

export interface Disclosed<Value> {
  value: Value;
  /** The names of the parts that are left out. */
  withheld: string[];
}

export interface Disclosure {
  /** `apiToken` stays as it is, because no command prints that key's value. */
  config(config: Config, token?: string): Disclosed<Config>;
  /** A Cluster, or any part of one that keeps its keys. */
  cluster<Value extends object>(value: Value): Disclosed<Value>;
}

const WITHHOLDING: Disclosure = {
  config(config, token = textOf(config, 'apiToken').trim()) {
    const withheld: string[] = [];
    const shown = { ...config };
    for (const key of keysOf(config)) {
      const isKnown = fieldOf(key) !== undefined;
      if (key === 'apiToken' || (isKnown && isUnset(config[key]))) continue;
      // Under a key that no driver has, any text is free text, and so is the key.
      let value = (FREE_TEXT.get(key) ?? (isKnown ? filtered : NOTHING))(config[key], key, withheld);
      for (const each of [token, CALLER_TOKEN]) value = withoutToken(value, each, key, withheld);
      const name = isKnown ? key : (nameOf(key, 'a key', withheld) as Key);
      if (name !== key) delete shown[key];
      shown[name] = value;
    }
    return { value: shown, withheld: [...new Set(withheld)] };
  },
  cluster(cluster) {
    const withheld: string[] = [];
    return {
      value: filtered(cluster, 'Cluster', withheld) as typeof cluster,
      withheld: [...new Set(withheld)],
    };
  },
};

const showing = <Value>(value: Value): Disclosed<Value> => ({ value, withheld: [] });

export function disclosureFor({ showSecrets }: { showSecrets?: boolean }): Disclosure {
  return showSecrets ? { config: showing, cluster: showing } : WITHHOLDING;
}

export type IsPrintable = (key: Key, value: unknown) => boolean;

/** Tells whether a value for one of this config's keys may be printed whole. */
export function printableIn(config: Config, disclosure: Disclosure): IsPrintable {
  const token = textOf(config, 'apiToken').trim();
  return (key, value) =>
    key !== 'apiToken' && isSameData(disclosure.config({ [key]: value }, token).value[key], value);
}

/** For messages, which quote names but no free text: without whatever has a token's shape. */
export function masked(message: string): string {
  return message.length < SHORTEST_TOKEN ? message : maskTokens(message, [CALLER_TOKEN]);
}

/** In `withheld`, a name that ends like this has lost its comments, and got no placeholder. */
export { COMMENTS };
