// What the shells may know of the driver, Hetzner, labels and plain data.

export { differenceOf, isEqual, valueAlong, withDifference } from './common/difference';
export { array, isMapping, object, objects, text, valueAt, type Json } from './common/json';
export type { Known } from './common/known';
export { KUBECTL_SCHEMA, toYaml } from './common/kubernetes-yaml';
export {
  hasTokenShape,
  maskTokens,
  maskTokensInFreeText,
  SHORTEST_TOKEN,
  TOKEN_LENGTH,
  TOKEN_LIKE,
} from './common/tokens';
export { counted } from './common/words';
export { minimumRelease } from './driver/compatibility';
export {
  hasSameEffect,
  isSameData,
  isUnset,
  keysOf,
  listOf,
  setKeysOf,
  textOf,
  type Config,
} from './driver/config';
export { fieldOf, type Key } from './driver/fields';
export { argumentsOf, shellWord } from './driver/flags';
export {
  describeDriver,
  DRIVER_NAMES,
  driverOfName,
  driverOfUrl,
  driversOfConfig,
  installedDriver,
} from './driver/identify';
export { isRelease, RECOMMENDED_RELEASE, RELEASES, type Release } from './driver/releases';
export { driverOfRelease, hasField, type Driver, type DriverSchema } from './driver/schema';
export { listsOf, oneProject, type Transport } from './hetzner/account';
export type { Catalogue, ListName } from './hetzner/catalogue';
export { HetznerClient } from './hetzner/client';
export { CredentialAccess, testToken } from './hetzner/credential-access';
export { describeCreations } from './hetzner/creation';
export { findResource } from './hetzner/lookup';
export { areOtherProjects, OTHER_PROJECT } from './hetzner/projects';
export { referenceOf } from './hetzner/references';
export type { Fetch } from './hetzner/request';
export { credentialRoute, directRoute, HETZNER_HOST, proxyRoute, type Route } from './hetzner/routes';
export { LIST_NAMES, SOURCES } from './hetzner/sources';
export { CatalogueStore } from './hetzner/store';
export {
  isRancherLabel,
  labelFault,
  labelsOf,
  parseLabel,
  type Label,
  type NodeLabels,
} from './labels/grammar';
export type { Selection } from './labels/selection';
