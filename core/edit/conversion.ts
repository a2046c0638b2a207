import { check } from '../checks';
import type { Code } from '../checks/codes';
import type { Finding, Findings } from '../checks/finding';
import { checkPoolConfig } from '../checks/pool-config';
import type { Subject } from '../checks/subject';
import { checkUserDataSource } from '../checks/user-data-source';
import { explainMissingField } from '../driver/compatibility';
import { isUnset, keysOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { hasField, type Driver } from '../driver/schema';
import { isRancherLabel } from '../labels/grammar';
import { stopsKubelet } from '../labels/kubelet';
import { repairSafely } from './repairs';

export type Step =
  | { kind: 'changed'; key: Key; from: unknown; to: unknown; code: Code }
  | { kind: 'dropped'; key: Key; reason: string };

export interface Converted {
  config: Config;
  steps: Step[];
}

function repaired(
  subject: Subject,
  rule: (subject: Subject) => Findings,
  isWanted?: (finding: Finding) => boolean,
): Converted {
  const findingsOf = (config: Config): Finding[] => [...rule({ ...subject, config, stored: config })];
  const { config, changes } = repairSafely(subject.config, findingsOf, isWanted);
  const steps = changes.map(({ finding: { code }, ...change }): Step => ({
    kind: 'changed',
    ...change,
    code,
  }));
  return { config, steps };
}

/** Kubernetes refuses a machine config with an unknown key, or even an empty value of the wrong type. */
function whyNotPortable(key: Key, value: unknown, driver: Driver): string | undefined {
  if (key === 'apiToken') return 'A pool takes its token from a cloud credential.';
  if (!hasField(driver.schema, key)) return explainMissingField(driver, key);
  const type = Array.isArray(value) ? 'array[string]' : typeof value;
  return isUnset(value) && type !== driver.schema[key]?.type ? 'It was empty.' : undefined;
}

/** Why a template's node label cannot become a pool's, if it cannot. */
export function whyNotInPool(labelKey: string): string | undefined {
  if (isRancherLabel(labelKey)) return "It is Rancher's own.";
  if (!stopsKubelet(labelKey)) return undefined;
  return 'A kubelet does not start with it. Set it with kubectl once the node has joined.';
}

/** A node template's config as the fields of a machine config, with every difference. */
export function convertTemplate(template: Subject): Converted {
  // Only as a template does the config tell a path in `userData` from the text itself.
  const { config, steps } = repaired(template, checkUserDataSource, ({ code }) => code === 'user-data-path');
  const portable: [Key, unknown][] = [];
  for (const key of keysOf(config)) {
    const reason = whyNotPortable(key, config[key], template.driver);
    if (reason) steps.push({ kind: 'dropped', key, reason });
    else portable.push([key, config[key]]);
  }
  // Every template needs this rule's repair. Making it first saves a round of all the rules.
  const joining = repaired(
    { ...template, engine: 'rke2', config: Object.fromEntries(portable) },
    checkPoolConfig,
  );
  const pool = repaired({ ...template, engine: 'rke2', config: joining.config }, check);
  return { config: pool.config, steps: [...steps, ...joining.steps, ...pool.steps] };
}
