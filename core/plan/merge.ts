import {
  differenceOf,
  isEqual,
  laidOver,
  valueAlong,
  withDifference,
  type Difference,
} from '../common/difference';
import { objectOf, withPools, type Cluster, type Pool } from '../model/cluster';
import type { ClusterDraft } from './draft';

// Lays what Rancher's own controls have changed over the cluster that is stored now.

function byId(pools: readonly Pool[] = []): Map<string, Pool> {
  return new Map(pools.map((pool) => [pool.id, pool]));
}

/**
 * A pool that either side removed is gone, and one that either side added is there.
 *
 *   base    a  b  c         ours    a' b  c  d
 *   theirs  a  c  e         result  a' c  e  d
 */
export function mergedPools(base: readonly Pool[], ours: readonly Pool[], theirs: readonly Pool[]): Pool[] {
  const [opened, shown, stored] = [byId(base), byId(ours), byId(theirs)];
  const kept = theirs.flatMap((pool) => {
    const own = shown.get(pool.id);
    if (!own) return opened.has(pool.id) ? [] : pool;
    return { ...pool, spec: laidOver(opened.get(pool.id)?.spec, own.spec, pool.spec) };
  });
  return [...kept, ...ours.filter(({ id }) => !opened.has(id) && !stored.has(id))];
}

/** All of the Cluster object but its pools. */
export function settingsOf(cluster: Cluster): ReturnType<typeof objectOf> {
  return objectOf(withPools(cluster, []));
}

export function mergedCluster(stored: Cluster | undefined, draft: ClusterDraft): Cluster {
  if (!stored || !draft.page) return (stored ?? draft.page) as Cluster;
  const { page, base = stored, filled = base } = draft;
  const theirs = withDifference(settingsOf(filled), differenceOf(settingsOf(base), settingsOf(stored)));
  const { metadata, spec } = laidOver(settingsOf(filled), settingsOf(page), theirs);
  const { labels, annotations } = metadata;
  return withPools(
    { ...stored, labels, annotations, spec },
    mergedPools(base.pools, page.pools, stored.pools),
  );
}

/** The values that someone has stored since the controls were filled, and that the draft replaces. A list loses nothing. */
export function overwritesOf(
  stored: Cluster | undefined,
  { base }: ClusterDraft,
  merged: Cluster,
): Difference[] {
  if (!stored || !base) return [];
  const saved = settingsOf(merged);
  return differenceOf(settingsOf(base), settingsOf(stored))
    .map(({ path, to }) => ({ path, from: to, to: valueAlong(saved, path) }))
    .filter(({ from, to }) => !Array.isArray(from) && !isEqual(from, to));
}
