export { argumentsOf, commandOf, realArguments } from './arguments';
export type { Config, Engine } from './arguments';
export { declaredFlags, LATEST_RELEASE, RELEASES } from './declared-flags';
export { schemaOf } from './schema';
export type { DriverSchema, SchemaField } from './schema';
