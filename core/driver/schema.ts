import { keysOf, type ByKey } from './config';
import { FIELDS, type Field, type Key } from './fields';
import { isWithin, RELEASES, type Release } from './releases';

export interface SchemaField {
  /** `string`, `password`, `boolean` or `array[string]`. */
  type: string;
  default?: unknown;
}

/** The `resourceFields` that Rancher derives from the installed driver's flags. */
export type DriverSchema = ByKey<SchemaField>;

export interface Driver {
  schema: DriverSchema;
  /** The upstream releases that it may be, since a schema names none. Empty for another binary. */
  releases: readonly Release[];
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

/**
 * Fields that upstream never had are ignored, so a fork counts as the release that it extends.
 * The Dashboard's schemas have no defaults; they get those of the newest release that fits.
 */
export function driverOfSchema(schema: DriverSchema): Driver {
  const hasDefaults = Object.values(schema).some((field) => field?.default);
  const keys = keysOf(FIELDS).filter((key) => key !== 'apiToken');
  const fingerprint = (of: DriverSchema): string =>
    JSON.stringify(keys.map((key) => of[key] && ((hasDefaults && of[key].default) || '')));
  const installed = fingerprint(schema);
  const releases = RELEASES.filter((release) => fingerprint(schemaOf(release)) === installed);
  const newest = releases[releases.length - 1];
  return { schema: hasDefaults || !newest ? schema : { ...schema, ...schemaOf(newest) }, releases };
}

export function hasField(schema: DriverSchema, key: Key): boolean {
  return Object.prototype.hasOwnProperty.call(schema, key);
}
