import { isCertainly } from '../driver/compatibility';
import { isUnset, type Config } from '../driver/config';
import { OTHER_QUIRKS } from '../driver/fields';
import type { Driver } from '../driver/schema';
import type { Catalogue, Resource } from '../hetzner/catalogue';
import { REFERENCES, valuesOf } from '../hetzner/references';

const DEFAULTED = ['serverLocation', 'serverType', 'image'] as const;

/** The config in the terms of upstream's driver, for which the rules are written. */
export function asReadByDriver(config: Config, driver: Driver, catalogue: Catalogue): Config {
  if (!driver.others) return config;
  const read = { ...config };
  if (isCertainly(driver, OTHER_QUIRKS.hasLiveDefaults)) {
    for (const key of DEFAULTED) {
      const fallback = driver.schema[key]?.default;
      if (fallback && isUnset(config[key])) read[key] = fallback;
    }
  }
  if (isCertainly(driver, OTHER_QUIRKS.takesDigitsAsName)) {
    for (const { key, list, find } of REFERENCES.filter((reference) => reference.key !== 'imageId')) {
      const rows = (catalogue[list] ?? []) as Resource[];
      const idOf = (value: unknown): unknown =>
        (!find(catalogue, String(value)) && rows.find(({ name }) => name === value)?.id) || value;
      const value = config[key];
      if (key !== 'additionalKey' && valuesOf(config, key).length) {
        read[key] = Array.isArray(value) ? value.map(idOf) : idOf(value);
      }
    }
  }
  return read;
}
