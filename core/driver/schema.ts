import { FIELDS, type Field } from './fields';
import { isWithin, RELEASES } from './releases';

export interface SchemaField {
  /** `string`, `password`, `boolean` or `array[string]`. */
  type: string;
  default?: unknown;
}

/** The `resourceFields` that Rancher derives from the installed driver's flags. */
export type DriverSchema = Record<string, SchemaField>;

export interface Driver {
  schema: DriverSchema;
  /** The upstream releases that it may be, since a schema names none. Empty for another binary. */
  releases: readonly string[];
}

function schemaFieldOf({ type, defaults = {} }: Field, release: string): SchemaField {
  if (type === 'list') return { type: 'array[string]' };
  if (type === 'switch') return { type: 'boolean', default: false };
  const begun = Object.entries(defaults).filter(([since]) => isWithin(release, { since }));
  return { type: 'string', default: begun.pop()?.[1] ?? '' };
}

export function schemaOf(release: string): DriverSchema {
  if (!RELEASES.includes(release)) throw new Error(`There is no driver release ${release}.`);
  const defined = Object.entries(FIELDS).filter(([, field]) => isWithin(release, field));
  return Object.fromEntries(defined.map(([key, field]) => [key, schemaFieldOf(field, release)]));
}

export function driverOfRelease(release: string): Driver {
  return { schema: schemaOf(release), releases: [release] };
}

/**
 * Fields that upstream never had are ignored, so a fork counts as the release that it extends.
 * The Dashboard's schemas have no defaults; they get those of the newest release that fits.
 */
export function driverOfSchema(schema: DriverSchema): Driver {
  const hasDefaults = Object.values(schema).some((field) => field.default);
  const keys = Object.keys(FIELDS).filter((key) => key !== 'apiToken');
  const fingerprint = (of: DriverSchema): string =>
    JSON.stringify(keys.map((key) => of[key] && ((hasDefaults && of[key].default) || '')));
  const installed = fingerprint(schema);
  const releases = RELEASES.filter((release) => fingerprint(schemaOf(release)) === installed);
  const newest = releases[releases.length - 1];
  return { schema: hasDefaults || !newest ? schema : { ...schema, ...schemaOf(newest) }, releases };
}

export function hasField(schema: DriverSchema, key: string): boolean {
  return Object.prototype.hasOwnProperty.call(schema, key);
}
