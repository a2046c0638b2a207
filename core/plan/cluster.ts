import { isUnset, keysOf } from '../driver/config';
import type { Cluster } from '../model/cluster';
import type { Finding } from '../model/finding';
import { survivingSize } from '../model/size';
import type { MachinePool } from '../model/spec';
import type { World } from '../model/world';
import { CLUSTER_RULES, CONFIG_RULES, MACHINE_CONFIG_RULES, POOL_RULES } from '../rules';
import { reviseForDriver } from '../rules/other-drivers';
import { findingsBy, needsOf, type PoolRule } from '../rules/rule';
import { withSecondPool } from '../rules/second-pool';
import type { ClusterSubject, PoolSubject } from '../rules/subject';
import { distinct, withHidden } from './blame';
import { costOf } from './cost';
import { EMPTY_DRAFT, type ClusterDraft } from './draft';
import { draftedOf, type Drafted } from './drafted';
import { afterPatch, editedOf, type Edited } from './editing';
import { isStored, type Member } from './member';
import { overwritesOf } from './merge';
import { consentOf, outcomeOf, pastOf, shown, tokensOf } from './outcome';
import type { ClusterPlan, Outcome, Unchecked } from './plan';
import { poolMembersOf, poolSubjectOf, predecessorOf } from './pools';
import { editedSubject, storedSubject } from './subjects';
import { isBetter } from './trial';
import { clusterWritesOf } from './writes';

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

/** What was wrong before the edit: with the cluster, and with each pool by its id. */
function pastFindingsOf(
  stored: Cluster,
  edited: readonly Edited[],
  world: World,
): { cluster: Finding[]; pools: Map<string, Finding[]> } {
  const members = poolMembersOf(stored, EMPTY_DRAFT, stored, world).map(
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

/** A new pool that would go without what keeps it safe, for lack of one of Hetzner's lists. */
function risksOf({ member, config, unchecked }: Outcome, { outfit, addresses }: Drafted): Unchecked[] {
  const risk = (field: Unchecked['field'], name: Unchecked['risk']): Unchecked[] =>
    unchecked
      .filter((each) => each.field === field)
      .slice(0, 1)
      .map((each) => ({ ...each, risk: name }));
  return [
    ...(!isStored(member) && addresses?.arePrivate && !addresses.source
      ? risk('networks', 'public-address')
      : []),
    ...(outfit && isUnset(config.firewalls) ? risk('firewalls', 'no-firewall') : []),
  ];
}

/** `plan` for a cluster with its pools. */
export function planCluster(stored: Cluster | undefined, draft: ClusterDraft, world: World): ClusterPlan {
  const drafted = draft.file ? draftedOf(draft.file, EMPTY_DRAFT, world) : draftedOf(stored, draft, world);
  const { cluster, edited, outfit } = drafted;
  const { recipe, resources = [] } = outfit ?? {};
  const subjectOf = (each: Edited): PoolSubject => {
    const subject = poolSubjectOf(
      editedSubject(each, world),
      cluster.pools.find(({ id }) => id === each.member.id)?.spec as MachinePool,
      each.member,
      cluster,
      world,
    );
    return stored && draft.file ? Object.assign(subject, predecessorOf(subject, stored)) : subject;
  };
  const whole: ClusterSubject = {
    ...clusterSubjectOf(cluster, edited.map(subjectOf), world),
    isClone: !stored && draft.base !== undefined,
    isBeingMade: outfit !== undefined,
    storedSpec: (draft.page ?? draft.file) && stored?.spec,
    resources,
    administrators: draft.recipe?.administrators,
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
    outcome.unchecked.push(...risksOf(outcome, drafted));
    return Object.assign(outcome, { replacement: replacementOf(outcome) });
  });

  // A pool that is added to a stored cluster loses nothing, and is no more exposed than the others.
  const isAsked = ({ place }: Finding): boolean =>
    !stored || !edited.some(({ member }) => member.id === place && !isStored(member));
  const findings = [
    ...found.map((finding) => shown(finding, tokens, draft.page && (past?.cluster ?? []))),
    ...outcomes.flatMap((outcome) => outcome.findings),
  ];
  return {
    writes: clusterWritesOf(stored, draft, { cluster, recipe, resources, outcomes }),
    findings,
    unchecked: outcomes.flatMap(({ unchecked }) => unchecked),
    consent: consentOf(outcomes, findings.filter(isAsked), overwritesOf(stored, draft, cluster)),
    cost: costOf(cluster, outcomes),
    outcomes,
    tokens,
    cluster,
    recipe,
    resources,
  };
}
