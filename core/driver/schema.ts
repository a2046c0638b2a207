import { keysOf, type ByKey } from './config';
import { fieldOf, FIELDS, OTHER_DRIVERS, type Field, type Key, type KnownKey } from './fields';
import { isAmong, nameOf, OTHER_RELEASES, type OtherRelease } from './others';
import { isWithin, RECOMMENDED_RELEASE, RELEASES, type Release } from './releases';

export interface SchemaField {
  /** `string`, `password`, `boolean` or `array[string]`. */
  type: string;
  default?: unknown;
}

/** The `resourceFields` that Rancher derives from the installed driver's flags. */
export type DriverSchema = ByKey<SchemaField>;

export interface Driver {
  schema: DriverSchema;
  /** The upstream releases that it may be or extend, since a schema names none. Empty for another binary. */
  releases: readonly Release[];
  /** The releases of other known drivers that it may be. Absent for upstream and for an unknown binary. */
  others?: readonly OtherRelease[];
}

function schemaFieldOf({ type, defaults = {} }: Field, release: Release): SchemaField {
  if (type === 'list') return { type: 'array[string]' };
  if (type === 'switch') return { type: 'boolean', default: false };
  const begun = Object.entries(defaults).filter(([since]) => isWithin(release, { since: since as Release }));
  return { type: 'string', default: begun.pop()?.[1] ?? '' };
}

export function schemaOf(release: Release): DriverSchema {
  const defined = Object.entries<Field>(FIELDS).filter(([, field]) => isWithin(release, field));
  return Object.fromEntries(defined.map(([key, field]) => [key, schemaFieldOf(field, release)]));
}

export function driverOfRelease(release: Release): Driver {
  return { schema: schemaOf(release), releases: [release] };
}

/** The releases have to share their fields. */
export function driverOfOthers(others: readonly OtherRelease[]): Driver {
  const release = others[0] as OtherRelease;
  const { shares, defaults = {} } = OTHER_DRIVERS[nameOf(release)];
  const schema: DriverSchema = {};
  for (const [key, field] of Object.entries(FIELDS) as [KnownKey, Field][]) {
    const isShared = shares ? shares.includes(key) : isWithin(RECOMMENDED_RELEASE, field);
    if (!isShared && !isAmong(release, field.only)) continue;
    const usual = schemaFieldOf(field, RECOMMENDED_RELEASE);
    schema[key] = defaults[key] ? { ...usual, default: defaults[key] } : usual;
  }
  return { schema, releases: shares ? [] : [RECOMMENDED_RELEASE], others };
}

/**
 * Unknown fields are ignored, so an unknown fork counts as the release that it extends.
 * The Dashboard's schemas have no defaults; they get those of a release that fits, upstream's newest.
 */
export function driverOfSchema(schema: DriverSchema): Driver {
  const hasDefaults = Object.values(schema).some((field) => field?.default);
  const keys = keysOf(FIELDS).filter((key) => key !== 'apiToken');
  const valueIn = (of: DriverSchema, key: Key): unknown =>
    of[key] && ((hasDefaults && of[key].default) || '');
  const fits = (of: DriverSchema): boolean =>
    keys.every((key) => valueIn(of, key) === valueIn(schema, key) || (fieldOf(key)?.only && !of[key]));

  const others = OTHER_RELEASES.filter((release) => fits(driverOfOthers([release]).schema));
  const releases = RELEASES.filter((release) => fits(schemaOf(release)));
  const newest = releases[releases.length - 1];
  const driver = others.length ? driverOfOthers(others) : { schema: newest && schemaOf(newest), releases };
  return { ...driver, schema: hasDefaults ? schema : { ...schema, ...driver.schema } };
}

export function hasField(schema: DriverSchema, key: Key): boolean {
  return Object.prototype.hasOwnProperty.call(schema, key);
}
