import { checkAddresses } from './addresses';
import { checkAttachments } from './attachments';
import { checkAutoscaler } from './autoscaler';
import { checkCloudInit } from './cloud-init';
import {
  checkClone,
  checkCloudProvider,
  checkEndpoint,
  checkHostnames,
  checkRanges,
} from './cluster-settings';
import { checkFields } from './fields';
import type { Finding } from './finding';
import { checkFirewalls } from './firewalls';
import { checkImage } from './image';
import { checkImageFields } from './image-fields';
import { checkInstallation } from './installation';
import { checkHetznerLabels, checkLoadBalancers, checkNodeLabels, checkReplacedLabels } from './labels';
import { checkNetworks } from './networks';
import { checkPinnedSchema } from './pinned-schema';
import { checkPlacement } from './placement';
import { poolFactsOf } from './pool-facts';
import { checkReferences } from './references';
import { checkLocation, checkServerType } from './server';
import { checkSharedGroup, checkSiblings } from './siblings';
import { checkSshKeys } from './ssh-keys';
import type { Rules, Subject } from './subject';
import { checkToken } from './token';
import { checkUserDataSource } from './user-data-source';

const CONFIG_CHECKS = [
  checkFields,
  checkToken,
  checkLocation,
  checkServerType,
  checkImageFields,
  checkImage,
  checkReferences,
  checkNetworks,
  checkAddresses,
  checkFirewalls,
  checkSshKeys,
  checkPlacement,
  checkUserDataSource,
  checkCloudInit,
  checkAttachments,
  checkNodeLabels,
  checkHetznerLabels,
  checkLoadBalancers,
  checkReplacedLabels,
];

/** For a node template, or a machine config whose cluster is not at hand. */
export const CONFIG_RULES: Rules = { config: CONFIG_CHECKS };

export const CLUSTER_RULES: Rules = {
  config: CONFIG_CHECKS,
  pool: [
    checkPinnedSchema,
    checkSiblings,
    checkSharedGroup,
    checkRanges,
    checkHostnames,
    checkEndpoint,
    checkAutoscaler,
  ],
  cluster: [checkClone, checkInstallation, checkCloudProvider],
  poolFacts: poolFactsOf,
};

/** What the rules for a lone config find, with no word on what is new or unknown. */
export function check(subject: Subject): Finding[] {
  return CONFIG_CHECKS.flatMap((rule) => [...rule(subject)]);
}
