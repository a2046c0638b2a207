import { listsOf } from '../../hetzner/account';
import type { Cluster } from '../../model/cluster';
import type { Finding } from '../../model/finding';
import type { World } from '../../model/world';
import { plan } from '..';
import { isNew, withHidden } from '../blame';
import { EMPTY_DRAFT } from '../draft';
import type { ClusterPlan } from '../plan';
import { clusterPathsBetween } from './differences';
import { checkIrreversible, isDowngrade } from './irreversible';
import { isChanged, poolChangesOf, type Action, type PoolChange } from './pools';

/** One side of a change. The worlds differ only where the change is to the node driver too. */
export interface Side {
  cluster?: Cluster;
  world: World;
}

/** What happens if a stored cluster becomes the one in a file. */
export interface ClusterChange {
  /** Absent if nothing differs. */
  action?: Action;
  version?: { from: string; to: string; isDowngrade: boolean };
  /** Those that change. */
  pools: PoolChange[];
  /** The Cluster's other keys that change, and its Secrets and ConfigMaps. None of them replaces a node. */
  inPlace: string[];
  before?: ClusterPlan;
  after?: ClusterPlan;
  /** Those that the change brings or worsens. */
  findings: Finding[];
  /** The pools that get new nodes although they had an error already. */
  failingPools: string[];
}

export function actionOf(before: unknown, after: unknown, differs: boolean): Action | undefined {
  return !before ? 'create' : !after ? 'delete' : differs ? 'update' : undefined;
}

/** The findings that the earlier ones do not hold, or hold in a milder form. */
export function brought(earlier: readonly Finding[], findings: readonly Finding[]): Finding[] {
  const known = withHidden(earlier);
  return findings.filter((finding) => isNew(finding, known));
}

/** Without a name, the cluster's own. */
function findingsAt(planned: ClusterPlan | undefined, pool?: string): Finding[] {
  const places = planned?.cluster.pools.filter(({ spec }) => spec.name === pool).map(({ id }) => id) ?? [];
  return (
    planned?.findings.filter(({ place }) =>
      place === undefined ? pool === undefined : places.includes(place),
    ) ?? []
  );
}

function versionOf(stored?: Cluster, wanted?: Cluster): ClusterChange['version'] {
  const [from = '', to = ''] = [stored, wanted].map((each) => each?.spec.kubernetesVersion?.trim());
  return stored && wanted && from !== to
    ? { from, to, isDowngrade: isDowngrade(stored.spec, wanted.spec) }
    : undefined;
}

/** `changedHolders` names the Secrets and ConfigMaps of the cluster that differ too. */
export function planChange(
  { cluster: stored, world: earlier }: Side,
  { cluster: wanted, world }: Side,
  changedHolders: readonly string[] = [],
): ClusterChange {
  const all = poolChangesOf(stored, wanted, world.driver.schema);
  const pools = all.filter(isChanged);
  const inPlace = stored && wanted ? [...clusterPathsBetween(stored, wanted), ...changedHolders] : [];
  const version = versionOf(stored, wanted);
  const before = stored && plan(stored, EMPTY_DRAFT, earlier);
  const after = wanted && plan<Cluster>(stored, { ...EMPTY_DRAFT, file: wanted }, world);
  const { catalogue } = listsOf(world.catalogues, undefined);
  const findings = [
    ...(stored ? checkIrreversible(stored, wanted, all, catalogue) : []),
    ...[undefined, ...all.map(({ name }) => name)].flatMap((name) =>
      brought(findingsAt(before, name), findingsAt(after, name)),
    ),
  ];
  const isOldError = (finding: Finding): boolean =>
    finding.severity === 'error' && !findings.includes(finding);
  const isUpdated = pools.length > 0 || inPlace.length > 0 || version !== undefined;
  return {
    action: actionOf(stored, wanted, isUpdated),
    version,
    pools,
    inPlace,
    before,
    after,
    findings: [...new Set(findings)],
    failingPools: pools
      .filter(({ name, added, replaced }) => added + replaced > 0 && findingsAt(after, name).some(isOldError))
      .map(({ name }) => name),
  };
}
