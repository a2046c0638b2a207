import { checkAdditionalUserData } from './additional-user-data';
import { checkAddresses } from './addresses';
import { checkAttachments } from './attachments';
import { checkAutoscaler } from './autoscaler';
import { checkBalancers } from './balancer';
import { checkCloudController } from './cloud-controller';
import { checkCloudInit } from './cloud-init';
import {
  checkConfigs,
  checkCredentials,
  checkLabelSettings,
  checkPoolLabels,
  checkRoles,
  checkVersionAndName,
} from './cluster';
import { checkCiliumOperator } from './cni';
import { checkDocker } from './docker';
import { checkFields } from './fields';
import { checkFirewalls, firewallNeeds } from './firewalls';
import { checkImage, imageNeeds } from './image';
import { checkImageFields } from './image-fields';
import { checkIngress } from './ingress';
import { checkInstallation } from './installation';
import { checkHetznerLabels, checkNodeLabels, checkReplacedLabels, nodeLabelNeeds } from './labels';
import { checkEmptyValues, checkExponentIds } from './manifest-values';
import { checkAddressScript, checkMergedUserData } from './merged-user-data';
import { checkNetworks } from './networks';
import { checkEndpoint, checkMixedAddresses, checkNodeAddress, checkStackPreference } from './node-addresses';
import { checkHardening, checkInterfaceNames } from './node-setup';
import { checkPinnedSchema } from './pinned-schema';
import { checkClusterPlaceholders, checkPlaceholders } from './placeholders';
import { checkPlacement } from './placement';
import { checkPodNetwork } from './pod-network';
import { checkPoolConfig, poolConfigNeeds } from './pool-config';
import { checkGroupSize, groupSizeNeeds } from './pool-placement';
import { checkAutoscalerBounds, checkNetworkSizes } from './pool-size';
import { checkRanges } from './ranges';
import { checkReachability } from './reachability';
import { checkOwnResources } from './recipe';
import { checkReferences } from './references';
import { whereSet, type ClusterRule, type PoolRule, type Rule } from './rule';
import { checkSelections, selectionNeeds } from './selections';
import { checkLocation, checkServerType } from './server';
import { checkSiblings } from './siblings';
import { checkSshKeys } from './ssh-keys';
import { checkToken } from './token';
import { checkDraining, checkEtcdCount } from './upkeep';
import { checkUserDataSource } from './user-data-source';
import { checkPoolWayOut } from './way-out';
import { checkZsysFields } from './zsys';
import { checkClusterId } from './zsys-pools';

// The one registry. A rule that is listed here reaches both forms, the tab and every command.

/** For every node template and machine config. */
export const CONFIG_RULES: readonly Rule[] = [
  { check: checkFields },
  { check: checkPlaceholders },
  { check: checkToken },
  { check: checkLocation, needs: whereSet({ serverLocation: 'locations' }) },
  { check: checkServerType, needs: whereSet({ serverType: 'serverTypes' }) },
  { check: checkImageFields },
  { check: checkImage, needs: imageNeeds },
  { check: checkDocker },
  { check: checkReferences },
  { check: checkNetworks, needs: whereSet({ networks: 'networks' }) },
  { check: checkAddresses },
  { check: checkFirewalls, needs: firewallNeeds },
  { check: checkSshKeys, needs: whereSet({ additionalKey: 'sshKeys' }) },
  {
    check: checkPlacement,
    needs: whereSet({ placementGroup: 'placementGroups', autoSpread: 'placementGroups' }),
  },
  { check: checkUserDataSource },
  { check: checkCloudInit },
  {
    check: checkAttachments,
    needs: whereSet({ primaryIpv4: 'primaryIps', primaryIpv6: 'primaryIps', volumes: 'volumes' }),
  },
  { check: checkNodeLabels, needs: nodeLabelNeeds },
  { check: checkHetznerLabels },
  { check: checkSelections, needs: selectionNeeds },
  { check: checkReplacedLabels },
  { check: checkAdditionalUserData },
  { check: checkZsysFields, needs: whereSet({ existingSshKey: 'sshKeys' }) },
];

/** For a machine config, even one whose cluster is not at hand. */
export const MACHINE_CONFIG_RULES: readonly Rule[] = [
  { check: checkEmptyValues },
  { check: checkExponentIds },
  { check: checkPoolConfig, needs: poolConfigNeeds },
  { check: checkMergedUserData },
  { check: checkPoolWayOut },
];

/** For a pool among the others of its cluster. */
export const POOL_RULES: readonly PoolRule[] = [
  { check: checkPinnedSchema },
  { check: checkSiblings },
  { check: checkGroupSize, needs: groupSizeNeeds },
  { check: checkClusterId },
  { check: checkRanges },
  { check: checkNodeAddress },
  { check: checkAddressScript },
  { check: checkReachability },
  { check: checkInterfaceNames },
  { check: checkHardening },
  { check: checkPoolLabels },
  { check: checkAutoscaler },
  { check: checkDraining },
];

/** For what belongs to no one pool. */
export const CLUSTER_RULES: readonly ClusterRule[] = [
  { check: ({ fileFindings = [] }) => fileFindings },
  { check: checkConfigs },
  { check: checkInstallation },
  { check: checkVersionAndName },
  { check: checkOwnResources },
  { check: checkRoles },
  { check: checkEtcdCount },
  { check: checkAutoscalerBounds },
  { check: checkNetworkSizes },
  { check: checkClusterPlaceholders },
  { check: checkCredentials },
  { check: checkLabelSettings },
  { check: checkMixedAddresses },
  { check: checkPodNetwork },
  { check: checkCiliumOperator },
  { check: checkStackPreference },
  { check: checkEndpoint },
  { check: checkCloudController },
  { check: checkIngress },
  { check: checkBalancers },
];
