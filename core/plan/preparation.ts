import { addressingOf } from '../driver/addressing';
import { listOf } from '../driver/config';
import { locationOf } from '../hetzner/lookup';
import { clusterLabelOf } from '../recipe';
import { firewallFor, networkFor, readRanges, type Preparation } from '../recipe/preparation';
import { appliedFirewalls } from '../rules/firewalls';
import type { ClusterPlan } from './plan';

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

/** Undefined where nothing is lacking. It is known before the lists are, so that the page does not jump. */
export function lackOf(
  { cluster: { name, spec }, outcomes, recipe }: ClusterPlan,
  administrators: string,
): Lack | undefined {
  const pools = outcomes.map(({ subject }) => subject);
  const [first] = pools;
  if (!first || !recipe) return undefined;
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
