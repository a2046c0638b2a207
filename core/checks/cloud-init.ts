import { load, type YAMLException } from 'js-yaml';
import { isUnset, textOf, type Engine } from '../driver/config';
import { object } from '../hetzner/json';
import { LIMITS } from '../hetzner/limits';
import { error, safe, warning, type Finding, type Findings } from './finding';
import type { Subject } from './subject';
import { isUserDataInline } from './user-data-source';

const UTF_8 = new TextEncoder();
const CLOUD_CONFIG = /^#cloud-config\s*$/;
const CLOUD_INIT_HEADERS = /^(#!|#cloud-|#include|#part-handler|## *template:|Content-Type:|MIME-Version:)/i;
const PACKAGE_KEYS = ['packages', 'package_update', 'package_upgrade', 'package_reboot_if_required'];
const PACKAGE_COMMAND = /^[^#\n]*\b(apt|apt-get|dnf|yum|zypper)\b[^\n]{0,200}\b(install|update|upgrade)\b/m;

/** On RKE1 cloud-init skips what it cannot read. On RKE2 Rancher has to merge its own script in. */
const UNREADABLE = {
  rke1: { report: warning, effect: 'Servers may ignore it.' },
  rke2: { report: error, effect: 'Nodes will fail.' },
};

interface Parsed {
  settings?: unknown;
  /** `about` leaves the line's number out, since a line that is added above a fault makes it no new one. */
  fault?: { description: string; about: unknown[] };
}

function parse(text: string): Parsed {
  try {
    // `json` lets a key repeat, as cloud-init does.
    const settings = load(text, { json: true }) ?? {};
    if (settings === object(settings)) return { settings };
    return { fault: { description: 'is not a mapping of keys to values', about: [] } };
  } catch (thrown) {
    // The full message quotes the text, which may hold secrets.
    const { mark, reason = 'nested too deeply' } = thrown as Partial<YAMLException>;
    const description = `is not valid YAML${mark ? ` in line ${mark.line + 1}` : ''}: ${reason}`;
    const line = (mark && text.split('\n')[mark.line]) ?? '';
    return { fault: { description, about: [reason, line.trim()] } };
  }
}

function headerOf(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}

function hasUsableHeader(text: string, engine: Engine): boolean {
  const header = headerOf(text);
  return CLOUD_CONFIG.test(header) || (engine === 'rke1' ? CLOUD_INIT_HEADERS : /^#!/).test(header);
}

function checkSize(bytes: number, engine: Engine): Finding | undefined {
  const limit = LIMITS.userDataBytes;
  const size = `Cloud-init is ${bytes} bytes long`;
  if (bytes > limit) {
    const cause = `${size}, but Hetzner takes ${limit}.`;
    return error('user-data-size', 'userData', cause, 'Shorten it.', { extent: bytes });
  }
  if (engine === 'rke1' || bytes <= limit / 2) return undefined;
  const cause = `${size}, and shares Hetzner's ${limit} with Rancher's install script.`;
  return warning('user-data-size', 'userData', cause, 'Shorten it.');
}

function headerFinding(text: string, engine: Engine): Finding {
  const { report, effect } = UNREADABLE[engine];
  const body = text.trimStart();
  if (hasUsableHeader(body, engine)) {
    const cause = `Cloud-init has blank space before its header. ${effect}`;
    const repair = safe({ label: 'Remove the space', patch: { userData: body } });
    return report('user-data-header', 'userData', cause, 'Begin it with the header.', { repair });
  }
  if (CLOUD_INIT_HEADERS.test(body)) {
    const cause = `In a pool, Rancher can add its install script to no other kind of cloud-init than #cloud-config or #!, so not to a Jinja template, an include or MIME. ${effect}`;
    return report('user-data-header', 'userData', cause, 'Write it as one of those two.');
  }
  const looksLikeConfig = Object.keys(object(parse(text).settings)).length > 0;
  const repair = safe({ label: 'Add #cloud-config', patch: { userData: `#cloud-config\n${text}` } });
  const cause = `Cloud-init has no header. ${effect}`;
  return report('user-data-header', 'userData', cause, 'Begin it with #cloud-config or #!.', {
    repair: looksLikeConfig ? repair : undefined,
  });
}

function* checkContent(text: string, engine: Engine): Findings {
  const { report, effect } = UNREADABLE[engine];
  const { settings, fault }: Parsed = CLOUD_CONFIG.test(headerOf(text)) ? parse(text) : {};
  if (fault) {
    const cause = `Cloud-init ${fault.description}. ${effect}`;
    yield report('user-data-yaml', 'userData', cause, 'Correct it.', { about: fault.about });
  }
  if (engine === 'rke2') return;
  if (PACKAGE_KEYS.some((key) => !isUnset(object(settings)[key])) || PACKAGE_COMMAND.test(text)) {
    const cause =
      'Cloud-init works on packages while Rancher installs Docker, which can fail nodes in a loop.';
    yield warning('user-data-race', 'userData', cause, 'Put the packages in a snapshot.');
  }
}

export function* checkCloudInit(subject: Subject): Findings {
  const { config, engine } = subject;
  const text = textOf(config, 'userData');
  if (!text.trim() || !isUserDataInline(subject)) return;

  const size = checkSize(UTF_8.encode(text).length, engine);
  if (size) yield size;
  if (size?.severity === 'error') return;

  if (hasUsableHeader(text, engine)) yield* checkContent(text, engine);
  else yield { ...headerFinding(text, engine), hides: [...checkContent(text.trimStart(), engine)] };
}
