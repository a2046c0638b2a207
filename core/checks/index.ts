import { checkAddresses } from './addresses';
import { checkAttachments } from './attachments';
import { checkCloudInit } from './cloud-init';
import { checkFields } from './fields';
import { checkFirewalls } from './firewalls';
import { checkImage } from './image';
import { checkImageFields } from './image-fields';
import { checkHetznerLabels, checkLoadBalancers, checkNodeLabels } from './labels';
import { checkNetworks } from './networks';
import { checkPlacement } from './placement';
import type { Problem, Subject } from './problem';
import { checkReferences } from './references';
import { checkLocation, checkServerType } from './server';
import { checkSshKeys } from './ssh-keys';
import { checkToken } from './token';
import { checkUserDataSource } from './user-data-source';

const CHECKS = [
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
];

/** Everything that is wrong or risky in a config. Checks whose list is not in the catalogue stay silent. */
export function check(subject: Subject): Problem[] {
  const problems: Problem[] = [];
  for (const run of CHECKS) for (const problem of run(subject)) problems.push(problem);
  return problems;
}
