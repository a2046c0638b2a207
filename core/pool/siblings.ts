import type { Problem, Problems, Subject } from '../checks/problem';
import { addressingOf } from '../driver/addressing';
import { isOn, isUnset, listOf, textOf, type Config } from '../driver/config';
import type { Catalogue } from '../hetzner/catalogue';
import { LIMITS } from '../hetzner/limits';
import { findResource, locationOf } from '../hetzner/lookup';
import type { ConfiguredPool, Surroundings } from './cluster';
import { warning } from './problem';
import { largestSize } from './size';

const NETWORK_KEYS = ['serverLocation', 'networks', 'usePrivateNetwork', 'disablePublic'];

/** All that matters about another pool, so that no other change there has to be checked here. */
export const SIBLING_KEYS = {
  config: [...NETWORK_KEYS, 'placementGroup', 'autoSpread'],
  pool: ['name', 'quantity', 'autoscalingMaxSize', 'machineDeploymentAnnotations', 'rollingUpdate'],
} as const;

/** A pool that is added to a cluster starts out where the first one is, so that their nodes reach each other. */
export function inheritedConfig([first]: ConfiguredPool[]): Config {
  return Object.fromEntries(
    Object.entries(first?.config ?? {}).filter(
      ([key, value]) => NETWORK_KEYS.includes(key) && !isUnset(value),
    ),
  );
}

function networkIds(config: Config, { networks }: Catalogue): string[] {
  return listOf(config, 'networks').map((reference) => findResource(networks, reference)?.id ?? reference);
}

function disagreement(
  { config, catalogue }: Subject,
  { pool, config: other }: ConfiguredPool,
): Problem | undefined {
  const [zone, otherZone] = [config, other].map((of) => locationOf(of, catalogue)?.zone);
  if (zone && otherZone && zone !== otherZone) {
    const message = `Pool ${pool.name} is in network zone ${otherZone} and this one in ${zone}, so their nodes can talk only over the internet. Pick locations in one zone.`;
    return warning('pools-zone', 'serverLocation', message);
  }

  const [ours, theirs] = [networkIds(config, catalogue), networkIds(other, catalogue)];
  // Without the list, a name and an id may well mean the same network.
  if (catalogue.networks && ours.length + theirs.length > 0 && !ours.some((id) => theirs.includes(id))) {
    const patch = { networks: [...listOf(config, 'networks'), ...listOf(other, 'networks').slice(0, 1)] };
    const message = `This pool shares no network with pool ${pool.name}, so their nodes cannot talk privately. Attach the same one to both.`;
    return warning(
      'pools-network',
      'networks',
      message,
      theirs.length ? { label: 'Attach its network', patch } : undefined,
    );
  }

  const isPrivate = addressingOf(config).usesPrivateAddress;
  if (isPrivate === addressingOf(other).usesPrivateAddress) return undefined;
  const [own, opposite] = isPrivate ? ['private', 'public'] : ['public', 'private'];
  const message = `This pool uses ${own} node addresses, but pool ${pool.name} uses ${opposite} ones. Use the same kind in both.`;
  return warning('pools-address', 'usePrivateNetwork', message);
}

/** The driver keeps a single group for every pool that is spread automatically. */
function groupOf(config: Config, { placementGroups }: Catalogue): string {
  const reference = textOf(config, 'placementGroup');
  return isOn(config, 'autoSpread')
    ? 'autoSpread'
    : (findResource(placementGroups, reference)?.id ?? reference);
}

function* checkSharedGroup({ config, catalogue }: Subject, { pool, siblings }: Surroundings): Problems {
  const group = groupOf(config, catalogue);
  const sharers = siblings.filter((sibling) => group && groupOf(sibling.config, catalogue) === group);
  const total = sharers.reduce((sum, sharer) => sum + largestSize(sharer.pool), largestSize(pool));
  const limit = LIMITS.serversPerPlacementGroup;
  if (total <= limit || largestSize(pool) > limit) return;
  const names = sharers.map((sharer) => sharer.pool.name).join(', ');
  const message = `Together with ${names}, this pool can put ${total} servers into a placement group that holds ${limit}. Give each pool a group of its own.`;
  yield warning('pools-placement', isOn(config, 'autoSpread') ? 'autoSpread' : 'placementGroup', message);
}

export function* checkSiblings(subject: Subject, surroundings: Surroundings): Problems {
  const found = surroundings.siblings.flatMap((sibling) => disagreement(subject, sibling) ?? []);
  // With ten pools, one example of each kind says enough.
  yield* found.filter(({ code }, index) => found.findIndex((other) => other.code === code) === index);
  yield* checkSharedGroup(subject, surroundings);
}
