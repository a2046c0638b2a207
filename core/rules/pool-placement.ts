import { counted } from '../common/words';
import { isOn, isUnset, textOf, type Config } from '../driver/config';
import { LIMITS } from '../hetzner/limits';
import { error, warning, type Findings } from '../model/finding';
import { placementGroupOf } from './placement';
import { NO_SURGE } from './pool-config';
import { namesOf } from './pools';
import type { Need } from './rule';
import type { ClusterSubject, PoolSubject } from './subject';

const KEYS = ['placementGroup', 'autoSpread'] as const;
type GroupKey = (typeof KEYS)[number];

/** Also for a group that the driver has yet to create. It keeps one for all that are spread automatically. */
function identityOf(subject: PoolSubject, config: Config): string {
  const reference = textOf(config, 'placementGroup') || (isOn(config, 'autoSpread') ? '\nautomatic' : '');
  return reference && (placementGroupOf({ ...subject, config })?.id ?? reference);
}

function sum(pools: readonly PoolSubject[], count: (pool: PoolSubject) => number | undefined): number {
  return pools.reduce((total, pool) => total + (count(pool) ?? 0), 0);
}

/** Counts the cluster's pools that use the group, and those of its present members that are none of their nodes. */
function* checkCount(own: PoolSubject, pools: readonly PoolSubject[], key: GroupKey): Findings {
  const identity = identityOf(own, own.config);
  if (!identity || !own.steadyNodes) return;
  const sharers = pools.filter((pool) => identityOf(pool, pool.config) === identity);
  const members = pools.filter((pool) => pool.stored && identityOf(pool, pool.stored) === identity);
  const present = placementGroupOf(own)?.serverCount ?? 0;
  const strangers = Math.max(0, present - sum(members, (pool) => pool.runningNodes));
  const steady = strangers + sum(sharers, (pool) => pool.steadyNodes);
  const peak = strangers + sum(sharers, (pool) => pool.nodes);
  const limit = LIMITS.serversPerPlacementGroup;

  const others = sharers.filter((pool) => pool !== own && pool.steadyNodes);
  const company = [
    ...(others.length ? [namesOf(others)] : []),
    ...(strangers ? [`the ${counted(strangers, 'other server')} in it`] : []),
  ];
  const isAtFaultAlone = own.steadyNodes > limit || !company.length;
  const code = isAtFaultAlone ? 'placement-too-small' : others.length ? 'pools-placement' : 'placement-full';
  const start = `A placement group holds ${limit} servers, but ${company.length ? `with ${company.join(' and ')}, ` : ''}this pool`;
  if (steady > limit) {
    const wayOut = isAtFaultAlone ? 'Split the pool, or use no group.' : 'Give the pool a group of its own.';
    const details = isAtFaultAlone ? { extent: own.steadyNodes } : { about: [identity], extent: steady };
    yield error(code, key, `${start} can bring it to ${steady}.`, wayOut, details);
  } else if (peak > limit && own.nodes !== own.steadyNodes) {
    yield warning(code, key, `${start} can bring it to ${peak} while nodes are replaced.`, NO_SURGE);
  }
}

/** With both keys set, each gets the finding, so that it is not new once the other is cleared. */
export function* checkGroupSize(own: PoolSubject, { pools }: ClusterSubject): Findings {
  for (const key of KEYS) if (!isUnset(own.config[key])) yield* checkCount(own, pools, key);
}

/** The group's members may be the cluster's own nodes or not, and in the worse case it has no room. */
export function groupSizeNeeds(own: PoolSubject, { pools }: ClusterSubject): Need[] {
  const identity = !own.isSurelyRunning && identityOf(own, own.config);
  const present = identity ? (placementGroupOf(own)?.serverCount ?? 0) : 0;
  const sharers = present ? pools.filter((pool) => identityOf(pool, pool.config) === identity) : [];
  const mayBeFull =
    present > 0 && present + sum(sharers, (pool) => pool.steadyNodes) > LIMITS.serversPerPlacementGroup;
  return mayBeFull
    ? [{ field: textOf(own.config, 'placementGroup') ? 'placementGroup' : 'autoSpread', part: 'machines' }]
    : [];
}
