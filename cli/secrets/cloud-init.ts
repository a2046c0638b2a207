import { load, type State } from 'js-yaml';
import { isCloudConfig, isMapping, KUBECTL_SCHEMA, PLACEHOLDER, toYaml } from '../../core/facts';
import { hasScripts, joinUserData, splitUserData } from '../../core/planning';
import {
  anyOf,
  BLANK,
  COMMENTS,
  eachItem,
  eachKey,
  listOf,
  mappingOf,
  matching,
  NAME,
  NAMES,
  NOTHING,
  PATH,
  PUBLIC_KEY,
  whole,
  type Allowed,
  type Filter,
} from './allowed';

const HEADER = /^\s*#cloud-config[ \t]*(\r?\n|$)/;
const SHEBANG = /^#! ?\/(usr\/)?bin\/(env )?(ba|da)?sh[ \t]*(\r?\n|$)/;

/** What the parser passes over: a comment, a tag, a directive, or the text after a document's end. */
const MAY_HIDE_TEXT = /[#!%]|^(---|\.\.\.)/m;

const WORDS = String.raw`( [\w.@+-]{1,63})*`;

/** Their arguments are options and the names of packages, services, modules and kernel parameters. */
const COMMAND = matching(
  new RegExp(
    `^(${[
      `(apt|apt-get|dnf|yum|zypper)( -y)? (install|remove|update|upgrade)${WORDS}`,
      `systemctl (daemon-reload|disable|enable|mask|restart|start|stop)${WORDS}`,
      `(modprobe|swapoff)${WORDS}`,
      String.raw`sysctl (--system|-p|-w [\w.]{1,63}=\d+)`,
      'set [-+][eux]+',
      '',
    ].join('|')})$`,
  ),
);

const SCRIPT: Allowed = (value) =>
  typeof value === 'string' && value.split('\n').every((line) => COMMAND(line.trim()));
const COMMANDS = eachItem(
  whole(anyOf(SCRIPT, (value) => listOf(matching(/^\S+$/))(value) && COMMAND((value as string[]).join(' ')))),
);
const SUDO_RULE = matching(/^ALL ?= ?\([\w:]{1,40}\) ?(NOPASSWD: ?)?ALL$/);
const KEYS = eachItem(whole(PUBLIC_KEY));

const USER = eachKey(
  {
    name: whole(NAME),
    uid: whole(NAME),
    groups: whole(NAMES),
    primary_group: whole(NAME),
    homedir: whole(PATH),
    shell: whole(PATH),
    sudo: eachItem(whole(SUDO_RULE)),
    ssh_authorized_keys: KEYS,
    'ssh-authorized-keys': KEYS,
    ssh_import_id: whole(listOf(matching(/^(gh:|lp:)?[\w-]{1,39}$/))),
  },
  whole(matching(/^default$/)),
);

const CLOUD_CONFIG = eachKey({
  bootcmd: COMMANDS,
  runcmd: COMMANDS,
  packages: eachItem(whole(NAMES)),
  groups: whole(NAMES),
  hostname: whole(NAME),
  fqdn: whole(NAME),
  locale: whole(NAME),
  timezone: whole(NAME),
  chpasswd: eachKey({}),
  ntp: whole(mappingOf({ enabled: BLANK, ntp_client: NAME, pools: NAMES, servers: NAMES })),
  ssh_authorized_keys: KEYS,
  users: eachItem(USER),
  write_files: eachItem(
    eachKey({
      path: whole(PATH),
      owner: whole(matching(/^[\w-]{1,32}(:[\w-]{1,32})?$/)),
      permissions: whole(matching(/^\d{1,4}$/)),
      encoding: whole(matching(/^(gz(ip)?|(gz(ip)?\+)?b(ase)?64|text\/plain)$/)),
    }),
  ),
});

/** Undefined for a fault or a repeated key, and for an anchor, since aliases can multiply a text without end. */
function settingsIn(text: string): unknown {
  const listener = (_: string, { anchor }: State & { anchor?: string | null }): void => {
    if (anchor) throw new Error('An anchor');
  };
  try {
    return load(text, { schema: KUBECTL_SCHEMA, listener }) ?? {};
  } catch {
    return undefined;
  }
}

function ownPartOf(text: string, name: string, withheld: string[]): string {
  if (text.startsWith('#!')) {
    if (SHEBANG.test(text) && SCRIPT(text.replace(SHEBANG, ''))) return text;
    return `#!/bin/sh\n${NOTHING(text, name, withheld)}\n`;
  }
  const header = isCloudConfig(text.trimStart()) ? '#cloud-config\n' : '';
  const body = text.replace(HEADER, '');
  // Any other header, such as Jinja's, would be lost with the comments.
  const settings =
    !header && /^\s*#(include|cloud-|part-|# *template)/i.test(text) ? undefined : settingsIn(body);
  if (!isMapping(settings)) {
    withheld.push(name);
    // With the header it has to be a mapping, or the file's other checks would speak of its syntax.
    return header ? `${header}${PLACEHOLDER}: true\n` : PLACEHOLDER;
  }
  const before = withheld.length;
  const shown = CLOUD_CONFIG(settings, name, withheld);
  if (withheld.length === before && !MAY_HIDE_TEXT.test(body)) return text;
  if (withheld.length === before && /(^|\s)#/.test(body)) withheld.push(name + COMMENTS);
  return header + (Object.keys(settings).length ? toYaml(shown) : '');
}

/** Our own scripts and the settings that are listed here. It is written anew, without comments, unless all of it passes. */
export const CLOUD_INIT: Filter = (value, name, withheld) => {
  if (typeof value !== 'string' || PATH(value)) return whole(PATH)(value, name, withheld);
  const { own, scripts } = splitUserData(value);
  const shown = ownPartOf(own, name, withheld);
  if (shown === own) return value;
  return (hasScripts(scripts) && joinUserData(shown, scripts)) || shown;
};
