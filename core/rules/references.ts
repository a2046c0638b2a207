import { isCertainly, mayBe } from '../driver/compatibility';
import { listOf, type Config } from '../driver/config';
import { OTHER_QUIRKS, type Key } from '../driver/fields';
import type { Driver } from '../driver/schema';
import type { ListName, Resource } from '../hetzner/catalogue';
import { findResource } from '../hetzner/lookup';
import type { Code } from '../model/codes';
import { error, removal, warning, type Finding, type Findings } from '../model/finding';
import type { Subject } from './subject';

interface Absence {
  key: Key;
  noun: string;
  reference: string;
  list: ListName;
}

const LISTED = [
  { code: 'network-gone', key: 'networks', noun: 'Network' },
  { code: 'firewall-gone', key: 'firewalls', noun: 'Firewall' },
] as const;

/** Stray spaces would not show in a sentence. */
export function visibly(value: string): string {
  return value === value.trim() ? value : JSON.stringify(value);
}

export function gone(code: Code, config: Config, { key, noun, reference, list }: Absence): Finding {
  const cause = `${noun} ${visibly(reference)} does not exist in this project.`;
  return error(code, key, cause, 'Remove it or pick another.', {
    about: [reference],
    absentFrom: list,
    repair: removal(config, key, reference),
  });
}

/** Upstream's default type and image no longer exist, but those of some other drivers do. */
export function* missing(driver: Driver, code: Code, key: Key, noun: string): Findings {
  if (isCertainly(driver, OTHER_QUIRKS.hasLiveDefaults)) return;
  const report = mayBe(driver, OTHER_QUIRKS.hasLiveDefaults) ? warning : error;
  yield report(code, key, `No ${noun} is set.`, 'Pick or type one.');
}

export function* checkReferences({ config, catalogue }: Subject): Findings {
  for (const { code, key, noun } of LISTED) {
    const rows = catalogue[key];
    for (const reference of listOf(config, key)) {
      if (!rows || !reference || findResource<Resource>(rows, reference)) continue;
      yield gone(code, config, { key, noun, reference, list: key });
    }
  }
}
