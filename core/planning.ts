// The model, the recipe and `plan`, for the shells.

export type { Capacity } from './model/capacity';
export {
  configNameOf,
  objectOf,
  poolAccountOf,
  poolsIn,
  withPools,
  type Absence,
  type Cluster,
  type Pool,
} from './model/cluster';
export { CODES, type Code } from './model/codes';
export { manifestOf, objectsIn } from './model/manifest';
export { readController } from './model/controller';
export { podNetworkOf } from './model/pod-network';
export { distributionOf } from './model/distribution';
export { impliesTraefik, INGRESS_KEY } from './model/ingress';
export { blocks, error, messageOf, warning, type Finding, type Repair } from './model/finding';
export {
  ALIAS_REQUIREMENT,
  DRIVER_ANNOTATIONS,
  DRIVER_NAME,
  findNodeDriver,
  type Installation,
  type NodeDriver,
} from './model/installation';
export { failureOf, readMachine, type Machine } from './model/machine';
export { runningSize, type NodeCount } from './model/size';
export {
  hetznerPoolsOf,
  isHetznerPool,
  poolsOf,
  type ClusterSpec,
  type MachinePool,
  type Taint,
} from './model/spec';
export type { Template } from './model/template';
export { MACHINES_NOT_ASKED, type World } from './model/world';
export { withAddedPool } from './plan/added-pool';
export { actionOf, brought, planChange, type ClusterChange } from './plan/change';
export { configChangesOf, pathsBetween, type KeyChange } from './plan/change/differences';
export type { Action, PoolChange } from './plan/change/pools';
export { isComplete } from './plan/cost';
export { EMPTY_DRAFT } from './plan/draft';
export { plan } from './plan';
export { mergedPools } from './plan/merge';
export type { ClusterPlan, Cost, Plan, Unchecked, Write } from './plan/plan';
export { repairSafely } from './plan/repairs';
export { TEMPLATE_ID } from './plan/template';
export { cleanRows, type Typed } from './plan/typing';
export { asWritten, uses } from './plan/writes';
export { keptChartValues } from './recipe/chart-values';
export { tokenSecretOf } from './recipe/controller';
export { addressObjectOf, takesCloudInit } from './recipe/address-files';
export { readRanges } from './recipe/administrators';
export { noteOnNewerKubernetes } from './recipe/charts';
export { unpricedRivalsIn } from './recipe/defaults';
export { DRAIN_KEYS } from './recipe/draining';
export { configReferenceTo, credentialReferenceOf } from './recipe/names';
export { newCluster, type Wishes } from './recipe/new-cluster';
export type { PoolWish } from './recipe/new-pool';
export { obstaclesOf } from './recipe/offer';
export { catalogueWith, type OwnResource } from './recipe/own-resources';
export { NO_CHOICES, type Choices, type Recipe, type RecipeDraft } from './recipe/recipe';
export {
  addSettings,
  CONTROLLER_SETTINGS,
  NO_SETTINGS,
  removeSettings,
  type Settings,
} from './recipe/settings';
export { hasScripts, joinUserData, splitUserData } from './recipe/user-data';
export { checkExtensions, checkNodeDriver, checkRegistration } from './rules/installation';
export { checkClusterFile, withMeantKey } from './rules/manifest-keys';
