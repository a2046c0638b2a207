import { sum, type Config } from '../../core/facts';
import type { KeyChange } from '../../core/planning';
import type { Basis } from '../audit/basis';
import type { Gap } from '../audit/gaps';
import { printableIn, type Disclosure } from '../secrets';
import type { ClusterDiff } from './clusters';
import type { ObjectDiff } from './objects';

/** All that differs between OLD and NEW. */
export interface Report {
  clusters: ClusterDiff[];
  configs: ObjectDiff[];
  drivers: ObjectDiff[];
  /** Those that belong to no one object. */
  gaps: Gap[];
  basis: Basis;
  disclosure: Disclosure;
}

export function hasChanges({ clusters, configs, drivers }: Report): boolean {
  return [...clusters, ...configs, ...drivers].some(({ action }) => action);
}

export function totalNodes({ clusters }: Report, fate: 'added' | 'removed' | 'replaced'): number {
  return sum(clusters, ({ pools }) => sum(pools, (pool) => pool[fate]));
}

/** A key with its two values, or without them where one may be secret. */
export function shownOf(change: KeyChange, config: Config = {}, disclosure: Disclosure): Partial<KeyChange> {
  const { key, from = null, to = null } = change;
  const isPrintable = printableIn(config, disclosure);
  return isPrintable(key, from) && isPrintable(key, to) ? { key, from, to } : { key };
}
