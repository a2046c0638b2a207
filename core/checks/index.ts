import { installedDriver } from '../driver/identify';
import { checkAutoscaler } from './autoscaler';
import { checkCloudController } from './cloud-controller';
import {
  checkConfigs,
  checkCredentials,
  checkLabelSettings,
  checkPoolLabels,
  checkRoles,
  checkVersionAndName,
} from './cluster';
import type { Finding } from './finding';
import { checkInstallation } from './installation';
import { checkEmptyValues, checkExponentIds } from './manifest-values';
import { checkAddressScript, checkMergedUserData } from './merged-user-data';
import {
  checkEndpoint,
  checkMixedAddresses,
  checkNodeAddress,
  checkOverlay,
  checkStackPreference,
} from './node-addresses';
import { checkPinnedSchema } from './pinned-schema';
import { reviseForDriver } from './other-drivers';
import { checkPoolConfig } from './pool-config';
import { poolFactsOf } from './pool-facts';
import { checkGroupSize } from './pool-placement';
import { checkRanges } from './ranges';
import { checkReachability } from './reachability';
import { withSecondPool } from './second-pool';
import { checkSiblings } from './siblings';
import type { Rules, Subject } from './subject';
import { TEMPLATE_RULES } from './template-rules';
import { checkClusterId } from './zsys-pools';

/** For a node template, or a machine config whose cluster is not at hand. */
export const CONFIG_RULES: Rules = {
  config: [
    ...TEMPLATE_RULES.config,
    checkEmptyValues,
    checkExponentIds,
    checkPoolConfig,
    checkMergedUserData,
  ],
  revise: reviseForDriver,
};

export const CLUSTER_RULES: Rules = {
  ...CONFIG_RULES,
  pool: [
    checkPinnedSchema,
    checkSiblings,
    checkGroupSize,
    checkClusterId,
    checkRanges,
    checkNodeAddress,
    checkAddressScript,
    checkReachability,
    checkPoolLabels,
    checkAutoscaler,
  ],
  cluster: [
    checkConfigs,
    checkInstallation,
    checkVersionAndName,
    checkRoles,
    checkCredentials,
    checkLabelSettings,
    checkMixedAddresses,
    checkOverlay,
    checkStackPreference,
    checkEndpoint,
    checkCloudController,
  ],
  revise: (subject, findings) => withSecondPool(subject, reviseForDriver(subject, findings)),
  driverOf: installedDriver,
  poolFacts: poolFactsOf,
};

/** What the rules for a lone config find, with no word on what is new or unknown. */
export function check(subject: Subject): Finding[] {
  const findings: Finding[] = [];
  for (const rule of CONFIG_RULES.config) for (const finding of rule(subject)) findings.push(finding);
  return reviseForDriver(subject, findings);
}
