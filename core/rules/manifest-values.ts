import { isUnset, keysOf, listOf, textOf } from '../driver/config';
import type { Key } from '../driver/fields';
import { hasField } from '../driver/schema';
import { quotedTitleOf } from '../driver/titles';
import { referenceOf, valuesOf } from '../hetzner/references';
import { error, safe, type Findings } from '../model/finding';
import type { Subject } from './subject';

const TAKE_IDS: readonly Key[] = [
  'image',
  'networks',
  'firewalls',
  'volumes',
  'placementGroup',
  'primaryIpv4',
  'primaryIpv6',
  'existingSshKey',
];

const EXPONENT_FORM = /^\d(\.\d+)?e\+\d\d$/;

/** Such a value yields no flag, but the API server holds a machine config to its types. */
export function* checkEmptyValues({ config, driver, engine }: Subject): Findings {
  for (const key of keysOf(config)) {
    const value = config[key];
    if (value === null || value === undefined || !isUnset(value) || !hasField(driver.schema, key)) continue;
    const type = driver.schema[key]?.type ?? '';
    const [expectation, isMet] = type.startsWith('array')
      ? ['a list of text', Array.isArray(value)]
      : type === 'boolean'
        ? ['true or false', value === false]
        : ['text', value === ''];
    if (isMet) continue;
    const cause = `${quotedTitleOf(key, engine)} is ${JSON.stringify(value)}, but must be ${expectation}, so Kubernetes refuses the config.`;
    yield error('value-invalid', key, cause, 'Remove the key.', { about: [value] });
  }
}

/** Helm prints a number from a million up as Go does, and the driver then takes it for a name. */
export function* checkExponentIds({ config, catalogue, engine }: Subject): Findings {
  for (const key of TAKE_IDS) {
    if (isUnset(config[key])) continue;
    for (const value of valuesOf(config, key)) {
      if (!EXPONENT_FORM.test(value) || !Number.isSafeInteger(Number(value))) continue;
      if (referenceOf(key)?.find(catalogue, value)) continue;
      const id = String(Number(value));
      const entries = listOf(config, key).map((entry) => (entry === value ? id : entry));
      const repair = safe({ label: `Use ${id}`, patch: { [key]: textOf(config, key) ? id : entries } });
      const cause = `${quotedTitleOf(key, engine)} holds ${value}, an id in exponent form, which the driver takes for a name.`;
      const wayOut = `Use ${id}. In a Helm chart's values, put the id in quotes.`;
      yield error('value-invalid', key, cause, wayOut, { about: [value], repair });
    }
  }
}
