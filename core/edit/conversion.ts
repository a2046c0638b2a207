import { check } from '../checks';
import type { Code } from '../checks/codes';
import type { Finding } from '../checks/finding';
import type { Subject } from '../checks/subject';
import { explainMissingField } from '../driver/compatibility';
import { isSameData, isUnset, keysOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { hasField, type Driver } from '../driver/schema';
import { isRancherLabel } from '../labels/grammar';
import { stopsKubelet } from '../labels/kubelet';

export type Step =
  | { kind: 'changed'; key: Key; from: unknown; to: unknown; code: Code }
  | { kind: 'dropped'; key: Key; reason: string };

export interface Converted {
  config: Config;
  steps: Step[];
}

/**
 * Makes the repairs that need no decision. One at a time, because each patch is worked out from the config as it
 * then stands.
 */
function repairSafely(subject: Subject, isWanted: (finding: Finding) => boolean = () => true): Converted {
  const steps: Step[] = [];
  let { config } = subject;
  for (;;) {
    const finding = check({ ...subject, config, stored: config }).find(
      (each) => each.repair?.isSafe && isWanted(each),
    );
    const patch = finding?.repair?.patch ?? {};
    const keys = keysOf(patch).filter(
      (key) => !isSameData(config[key], patch[key]) && (key in config || !isUnset(patch[key])),
    );
    if (!finding || !keys.length) return { config, steps };
    for (const key of keys) {
      steps.push({ kind: 'changed', key, from: config[key], to: patch[key], code: finding.code });
      config = { ...config, [key]: patch[key] };
    }
  }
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
  const { config, steps } = repairSafely(template, ({ code }) => code === 'user-data-path');
  const portable: [Key, unknown][] = [];
  for (const key of keysOf(config)) {
    const reason = whyNotPortable(key, config[key], template.driver);
    if (reason) steps.push({ kind: 'dropped', key, reason });
    else portable.push([key, config[key]]);
  }
  const pool = repairSafely({ ...template, engine: 'rke2', config: Object.fromEntries(portable) });
  return { config: pool.config, steps: [...steps, ...pool.steps] };
}
