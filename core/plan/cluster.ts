import { keysOf } from '../driver/config';
import { configNameOf, NOT_CREATED, withPools, type Cluster } from '../model/cluster';
import type { Finding } from '../model/finding';
import { survivingSize } from '../model/size';
import type { MachinePool } from '../model/spec';
import type { World } from '../model/world';
import { specOf } from '../recipe';
import type { Recipe } from '../recipe/recipe';
import { CLUSTER_RULES, CONFIG_RULES, MACHINE_CONFIG_RULES, POOL_RULES } from '../rules';
import { reviseForDriver } from '../rules/other-drivers';
import { findingsBy, needsOf, type PoolRule } from '../rules/rule';
import { withSecondPool } from '../rules/second-pool';
import type { ClusterSubject, PoolSubject } from '../rules/subject';
import { distinct, withHidden } from './blame';
import { costOf } from './cost';
import type { ClusterDraft } from './draft';
import { afterPatch, editedOf, type Edited } from './editing';
import { isStored, type Member } from './member';
import { mergedCluster, overwritesOf } from './merge';
import { consentOf, outcomeOf, pastOf, shown, tokensOf } from './outcome';
import type { ClusterPlan, Outcome } from './plan';
import { poolEditsOf, poolMembersOf, poolSubjectOf, storedMembersOf } from './pools';
import { addressesOf, recipeOf, type Addresses } from './recipe';
import { editedSubject, storedSubject } from './subjects';
import { isBetter } from './trial';
import { clusterWritesOf, newConfigNameOf } from './writes';

const RULES: readonly PoolRule[] = [...CONFIG_RULES, ...MACHINE_CONFIG_RULES, ...POOL_RULES];

function poolFindingsOf(pool: PoolSubject, cluster: ClusterSubject): Finding[] {
  const findings = findingsBy(RULES, pool, cluster);
  return distinct(withSecondPool(pool, reviseForDriver(pool, findings)));
}

function clusterFindingsOf(cluster: ClusterSubject): Finding[] {
  return distinct(findingsBy(CLUSTER_RULES, cluster));
}

function clusterSubjectOf(
  cluster: Cluster,
  pools: PoolSubject[],
  { driver, installation }: World,
): ClusterSubject {
  return { ...cluster, allPools: cluster.pools, pools, driver, installation };
}

/** The cluster as it will be stored: the page over Rancher's copy, each config with its edits, and the recipe. */
function draftedOf(
  stored: Cluster | undefined,
  draft: ClusterDraft,
  world: World,
): { cluster: Cluster; edited: Edited[]; recipe?: Recipe; addresses: Addresses } {
  const merged = mergedCluster(stored, draft);
  const members = poolMembersOf(stored, draft, merged);
  const edit = (member: Member): Edited => editedOf(member, poolEditsOf(member, draft, merged, world), world);

  const first = members[0] && members.some((member) => !isStored(member)) ? edit(members[0]) : undefined;
  const recipe =
    !stored && !draft.base && draft.recipe ? recipeOf(draft.recipe, merged, first, world) : undefined;
  const addresses = members.every(isStored)
    ? { arePrivate: false }
    : addressesOf(merged, recipe, storedMembersOf(stored), first, world);
  const edited = members.map((member) =>
    edit(isStored(member) ? member : { ...member, addressSource: addresses.source }),
  );

  const pools = merged.pools.map((pool) => {
    const config = edited.find(({ member }) => member.id === pool.id)?.config;
    if (!config || configNameOf(pool.spec)) return { ...pool, config };
    const machineConfigRef = { ...pool.spec.machineConfigRef, name: newConfigNameOf(merged, pool) };
    return { ...pool, config, spec: { ...pool.spec, machineConfigRef } };
  });
  const spec = recipe && !draft.recipe?.isInSpec ? specOf(merged.spec, recipe) : merged.spec;
  const cluster = withPools({ ...merged, spec, status: stored ? stored.status : NOT_CREATED }, pools);
  return { cluster, edited, recipe, addresses };
}

/** What was wrong before the edit: with the cluster, and with each pool by its id. */
function pastFindingsOf(
  stored: Cluster,
  edited: readonly Edited[],
  world: World,
): { cluster: Finding[]; pools: Map<string, Finding[]> } {
  const members = storedMembersOf(stored).map(
    (member) => edited.find((each) => each.member.id === member.id)?.member ?? member,
  );
  const pools = members.map((member) =>
    poolSubjectOf(storedSubject(member, world), member.stored.pool as MachinePool, member, stored, world),
  );
  const cluster = clusterSubjectOf(stored, pools, world);
  const pastAt = (member: Member, index: number): Finding[] =>
    pastOf(member, poolFindingsOf(pools[index] as PoolSubject, cluster), world);
  return {
    cluster: withHidden(clusterFindingsOf(cluster)),
    pools: new Map(members.map((member, index) => [member.id, pastAt(member, index)])),
  };
}

function replacementOf({ member, changes, subject }: Outcome): Outcome['replacement'] {
  const keys = keysOf(changes).filter((key) => !subject.droppedKeys?.includes(key));
  const [before, after] = [member.stored.pool, member.current.pool];
  return isStored(member) && keys.length && before && after
    ? { nodes: survivingSize(before, after), keys }
    : undefined;
}

/** `plan` for a cluster with its pools. */
export function planCluster(stored: Cluster | undefined, draft: ClusterDraft, world: World): ClusterPlan {
  const { cluster, edited, recipe, addresses } = draftedOf(stored, draft, world);
  const subjectOf = (each: Edited): PoolSubject =>
    poolSubjectOf(
      editedSubject(each, world),
      each.member.current.pool as MachinePool,
      each.member,
      cluster,
      world,
    );
  const whole: ClusterSubject = {
    ...clusterSubjectOf(cluster, edited.map(subjectOf), world),
    isClone: !stored && draft.base !== undefined,
    controllerToken: recipe?.controller ? draft.recipe?.token : undefined,
  };
  const found = clusterFindingsOf(whole);
  const past = stored && draft.page && pastFindingsOf(stored, edited, world);
  const tokens = tokensOf(edited);

  const outcomes = edited.map((each, index) => {
    const { member, edits } = each;
    const subject = whole.pools[index] as PoolSubject;
    const findings = poolFindingsOf(subject, whole);
    const needs = needsOf(RULES, subject, whole);
    const outcome = outcomeOf({ edited: each, subject, findings, needs }, world, {
      tokens,
      past: draft.page && (past?.pools.get(member.id) ?? []),
      helps({ patch }): boolean {
        const repaired = subjectOf(editedOf(member, afterPatch(member, edits, world, patch), world));
        const trial = { ...whole, pools: whole.pools.map((pool) => (pool === subject ? repaired : pool)) };
        return isBetter(
          { subject: repaired, findings: [...poolFindingsOf(repaired, trial), ...clusterFindingsOf(trial)] },
          { subject, findings: [...findings, ...found] },
        );
      },
    });
    const lacksScript = !isStored(member) && addresses.arePrivate && !addresses.source;
    const unread = lacksScript && outcome.unchecked.find(({ field }) => field === 'networks');
    if (unread) outcome.unchecked.push({ ...unread, risk: 'public-address' });
    return Object.assign(outcome, { replacement: replacementOf(outcome) });
  });

  return {
    writes: clusterWritesOf(stored, draft, { cluster, recipe, outcomes }),
    findings: [
      ...found.map((finding) => shown(finding, tokens, draft.page && (past?.cluster ?? []))),
      ...outcomes.flatMap(({ findings }) => findings),
    ],
    unchecked: outcomes.flatMap(({ unchecked }) => unchecked),
    consent: consentOf(outcomes, overwritesOf(stored, draft, cluster)),
    cost: costOf(cluster, outcomes),
    outcomes,
    tokens,
    cluster,
    recipe,
  };
}
