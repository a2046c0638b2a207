import { checkAdditionalUserData } from './additional-user-data';
import { checkAddresses } from './addresses';
import { checkAttachments } from './attachments';
import { checkCloudInit } from './cloud-init';
import { checkDocker } from './docker';
import { checkFields } from './fields';
import { checkFirewalls } from './firewalls';
import { checkImage } from './image';
import { checkImageFields } from './image-fields';
import { checkHetznerLabels, checkLoadBalancers, checkNodeLabels, checkReplacedLabels } from './labels';
import { checkNetworks } from './networks';
import { reviseForDriver } from './other-drivers';
import { checkPlacement } from './placement';
import { checkReferences } from './references';
import { checkLocation, checkServerType } from './server';
import { checkSshKeys } from './ssh-keys';
import { checkToken } from './token';
import { checkUserDataSource } from './user-data-source';
import { checkZsysFields } from './zsys';
import type { Rules } from './subject';

/** All that a node template needs, apart from the rest so that its form carries no rule for pools. */
export const TEMPLATE_RULES: Rules = {
  config: [
    checkFields,
    checkToken,
    checkLocation,
    checkServerType,
    checkImageFields,
    checkImage,
    checkDocker,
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
    checkAdditionalUserData,
    checkZsysFields,
  ],
  revise: reviseForDriver,
};
