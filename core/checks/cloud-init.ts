import { load, type YAMLException } from 'js-yaml';
import { isUnset, textOf } from '../driver/config';
import { object } from '../hetzner/json';
import { LIMITS } from '../hetzner/limits';
import { error, warning, type Problem, type Problems, type Subject } from './problem';
import { isUserDataInline } from './user-data-source';

const UTF_8 = new TextEncoder();
const CLOUD_CONFIG = /^#cloud-config\s*$/;
const CLOUD_INIT_HEADERS = /^(#!|#cloud-|#include|#part-handler|## *template:|Content-Type:|MIME-Version:)/i;
const PACKAGE_KEYS = ['packages', 'package_update', 'package_upgrade', 'package_reboot_if_required'];
const PACKAGE_COMMAND = /^[^#\n]*\b(apt|apt-get|dnf|yum|zypper)\b[^\n]{0,200}\b(install|update|upgrade)\b/m;

function parse(text: string): { settings?: unknown; fault?: string } {
  try {
    // `json` lets a key repeat, as cloud-init does.
    const settings = load(text, { json: true }) ?? {};
    return settings === object(settings) ? { settings } : { fault: 'is not a mapping of keys to values' };
  } catch (thrown) {
    // The full message quotes the text, which may hold secrets.
    const { mark, reason = 'nested too deeply' } = thrown as Partial<YAMLException>;
    return { fault: `is not valid YAML${mark ? ` in line ${mark.line + 1}` : ''}: ${reason}` };
  }
}

function checkSize(bytes: number, { engine }: Subject): Problem | undefined {
  const limit = LIMITS.userDataBytes;
  const size = `Cloud-init is ${bytes} bytes long`;
  if (bytes > limit)
    return error('user-data-size', 'userData', `${size}, but Hetzner takes ${limit}. Shorten it.`);
  if (engine === 'rke1' || bytes <= limit / 2) return undefined;
  return warning(
    'user-data-size',
    'userData',
    `${size}, and shares Hetzner's ${limit} with Rancher's install script. Shorten it.`,
  );
}

export function* checkCloudInit(subject: Subject): Problems {
  const { config, engine } = subject;
  const text = textOf(config, 'userData');
  if (!text.trim() || !isUserDataInline(subject)) return;

  const size = checkSize(UTF_8.encode(text).length, subject);
  if (size) yield size;
  if (size?.severity === 'error') return;

  // On RKE1 cloud-init skips what it cannot read. On RKE2 Rancher has to merge its own script in.
  const [report, effect] =
    engine === 'rke1' ? [warning, 'Servers will ignore it.'] : [error, 'Nodes will fail.'];
  const [header = ''] = text.split('\n', 1);
  const isCloudConfig = CLOUD_CONFIG.test(header);
  if (!isCloudConfig && !(engine === 'rke1' ? CLOUD_INIT_HEADERS : /^#!/).test(header)) {
    const looksLikeConfig = Object.keys(object(parse(text).settings)).length > 0;
    const repair = { label: 'Add #cloud-config', patch: { userData: `#cloud-config\n${text}` } };
    const message = `Cloud-init has no header. ${effect} Begin it with #cloud-config or #!.`;
    yield report('user-data-header', 'userData', message, looksLikeConfig ? repair : undefined);
    return;
  }

  const { settings, fault } = isCloudConfig ? parse(text) : { settings: {}, fault: undefined };
  if (fault) yield report('user-data-yaml', 'userData', `Cloud-init ${fault}. ${effect} Correct it.`);
  if (
    engine === 'rke1' &&
    (PACKAGE_KEYS.some((key) => !isUnset(object(settings)[key])) || PACKAGE_COMMAND.test(text))
  ) {
    const message =
      'Cloud-init works on packages while Rancher installs Docker, which can fail nodes in a loop. Put the packages in a snapshot.';
    yield warning('user-data-race', 'userData', message);
  }
}
