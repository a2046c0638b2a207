import type { Subject } from '../checks/subject';
import { appliedFirewalls } from '../checks/firewalls';
import { predatesInlineUserData, whyNoInlineUserData, type Installation } from '../cluster/installation';
import { minorOf } from '../cluster/distribution';
import type { ClusterSpec } from '../cluster/spec';
import { addressingOf } from '../driver/addressing';
import { listOf } from '../driver/config';
import { locationOf } from '../hetzner/lookup';
import { PINNED_VERSIONS, pinsFor } from './charts';
import { clusterLabelOf } from './index';
import { firewallFor, networkFor, readRanges, type Preparation } from './preparation';
import type { Choices, Recipe } from './recipe';

// What a new cluster can have, and what it still lacks at Hetzner.

/** Why each choice cannot be had, where it cannot. */
export type Obstacles = Partial<Record<keyof Choices, string>>;

export function obstaclesOf(spec: ClusterSpec, installation: Installation, wanted: Choices): Obstacles {
  const controller = pinsFor(minorOf(spec)) ? undefined : `Needs Kubernetes ${PINNED_VERSIONS}.`;
  return {
    privateAddresses: predatesInlineUserData(installation)
      ? 'Needs Rancher 2.12 or later.'
      : whyNoInlineUserData(installation),
    controller,
    ingress: controller || !wanted.controller ? 'Needs the cloud controller.' : undefined,
  };
}

export function grantedOf(wanted: Choices, obstacles: Obstacles): Choices {
  return {
    privateAddresses: wanted.privateAddresses && !obstacles.privateAddresses,
    controller: wanted.controller && !obstacles.controller,
    ingress: wanted.ingress && !obstacles.ingress,
  };
}

export interface Lack extends Preparation {
  needsNetwork: boolean;
  needsFirewall: boolean;
  /** No firewall applies, and none is offered, because it would cut off nodes that talk publicly. */
  staysOpen: boolean;
  /** Why nothing can be created yet. */
  obstacle?: string;
  /** What is wrong with the administrators' addresses. */
  fault?: string;
}

interface Draft {
  name?: string;
  spec: ClusterSpec;
  pools: readonly Subject[];
  recipe: Recipe;
  /** As typed. */
  administrators: string;
}

/** Undefined where nothing is lacking. It is known before the lists are, so that the page does not jump. */
export function lackOf({ name, spec, pools, recipe, administrators }: Draft): Lack | undefined {
  const [first] = pools;
  if (!first) return undefined;
  const { networks, firewalls } = first.catalogue;

  const needsNetwork = pools.every(({ config }) => listOf(config, 'networks').length === 0);
  const exposed = pools.filter(({ config }) => addressingOf(config).hasPublicAddress);
  const isOpen =
    exposed.length > 0 &&
    exposed.every((pool) => !listOf(pool.config, 'firewalls').length && !appliedFirewalls(pool).length);
  const needs = {
    needsNetwork,
    needsFirewall: isOpen && recipe.privateAddresses,
    staysOpen: isOpen && !recipe.privateAddresses,
  };
  if (!needsNetwork && !needs.needsFirewall) return undefined;

  const zone = locationOf(first.config, first.catalogue)?.zone;
  if (!name || !clusterLabelOf(name))
    return { ...needs, obstacle: 'Name the cluster first. What this button creates is named after it.' };
  if (!networks || !firewalls)
    return { ...needs, obstacle: "This needs Hetzner's lists of networks and firewalls." };
  if (!zone) return { ...needs, obstacle: 'Pick a location first.' };
  const network = needsNetwork ? networkFor(name, zone, spec, networks) : undefined;
  if (needsNetwork && !network)
    return { ...needs, obstacle: "The project's networks leave no range free. Pick one of them." };
  if (!needs.needsFirewall) return { ...needs, network };

  const { ranges, fault } = readRanges(administrators);
  return {
    ...needs,
    network,
    firewall: firewallFor(name, { web: !recipe.ingress, administrators: ranges }),
    fault,
  };
}
