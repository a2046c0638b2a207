export { argumentsOf, commandOf } from './arguments';
export type { Config } from './arguments';
export { declaredFlags, LATEST_RELEASE, RELEASES } from './declared-flags';
export { schemaOf } from './schema';
export type { DriverSchema, SchemaField } from './schema';
