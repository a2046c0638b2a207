import type { Finding, Repair } from '../checks/finding';
import type { Rules, Subject } from '../checks/subject';
import type { NodeCount } from '../cluster/size';
import { changesBetween, keysOf, textOf } from '../driver/config';
import type { Key } from '../driver/fields';
import { afterPatch, NO_EDITS, outcomeOf, type Edits, type Outcome } from '../edit/edits';
import { isStored, type Member } from '../edit/member';
import { listsOf } from '../hetzner/account';
import { nodePriceOf, type NodePrice } from '../hetzner/prices';
import type { CatalogueState } from '../hetzner/store';
import { maskTokens } from '../tokens';
import { isNewError, withHidden } from './blame';
import type { Input } from './input';
import { editedSubject, Inspection, storedSubject } from './subjects';
import { uncheckedOf, type Unchecked } from './unchecked';

/** A finding as it may be shown: with no token in it, and with a repair only where that helps. */
export interface Verdict extends Pick<
  Finding,
  'code' | 'severity' | 'field' | 'cause' | 'wayOut' | 'repair' | 'alternative'
> {
  /** True for an error that this edit brought or made worse. */
  blocks: boolean;
}

/** Rancher names a pool's machine template after a hash of its config, so any change replaces every node. */
export interface Replacement {
  nodes: NodeCount;
  keys: Key[];
}

interface Edited extends Outcome {
  member: Member;
  edits: Edits;
  subject: Subject;
}

export interface MemberResult extends Edited {
  lists: CatalogueState;
  findings: Verdict[];
  unchecked: Unchecked[];
  replacement?: Replacement;
  price?: NodePrice;
}

export interface Evaluation {
  /** Without the pools that are being removed. */
  members: MemberResult[];
  /** The findings that belong to no one pool. */
  clusterFindings: Verdict[];
  /** The tokens that must be kept out of all that is shown. */
  tokens: string[];
}

interface Found {
  /** In the order of the edited members. */
  members: Finding[][];
  cluster: Finding[];
}

function edit(member: Member, edits: Edits, input: Input, rules: Rules): Edited {
  const outcome = outcomeOf(member, edits, input);
  return { member, edits, subject: editedSubject(member, outcome, input, rules), ...outcome };
}

function inspectionOf(edited: readonly Edited[], input: Input, rules: Rules): Inspection {
  const subjects = edited.map(({ subject }) => subject);
  return new Inspection(subjects, input.cluster?.current, input, rules);
}

/** What was wrong before the edit. A new member or cluster has no such past. */
function storedFindings(edited: readonly Edited[], input: Input, rules: Rules): Found {
  const subjects = new Map(
    input.members.filter(isStored).map((member) => [member, storedSubject(member, input, rules)]),
  );
  const inspection = new Inspection([...subjects.values()], input.cluster?.stored, input, rules);
  const members = edited.map(({ member }) => {
    const subject = subjects.get(member);
    const { catalogue } = listsOf(input.catalogues, member.stored.account);
    // Only the stored account's own list can tell that something was missing all along.
    return withHidden(subject ? inspection.ofMember(subject) : []).filter(
      ({ absentFrom }) => !absentFrom || catalogue[absentFrom],
    );
  });
  return { members, cluster: withHidden(inspection.ofCluster()) };
}

/**
 * A repair is offered only if it changes what the driver gets, and brings no new error. So it is tried out.
 *
 *   "Attach its network"   where the two overlap                 brings network-overlap: no button
 *   "Switch it on"         where the pinned schema drops it      changes nothing: no button
 *   "Remove the space"     above YAML that was broken already    the fault was hidden, not new: a button
 */
function helps(
  repair: Repair,
  index: number,
  edited: readonly Edited[],
  found: Found,
  input: Input,
  rules: Rules,
): boolean {
  const { member, edits, config, subject } = edited[index] as Edited;
  const repaired = edit(member, afterPatch(member, edits, input, repair.patch), input, rules);
  const changed = keysOf(changesBetween(config, repaired.config));
  if (changed.every((key) => subject.droppedKeys?.includes(key))) return false;

  const all = edited.map((each, position) => (position === index ? repaired : each));
  const inspection = inspectionOf(all, input, rules);
  const known = withHidden([...(found.members[index] ?? []), ...found.cluster]);
  const after = [...inspection.ofMember(repaired.subject), ...inspection.ofCluster()];
  return !after.some((finding) => isNewError(finding, known));
}

function replacementOf({ member, changes, subject }: Edited): Replacement | undefined {
  const keys = keysOf(changes).filter((key) => !subject.droppedKeys?.includes(key));
  return isStored(member) && keys.length && subject.survivors
    ? { nodes: subject.survivors, keys }
    : undefined;
}

function tokensOf(edited: readonly Edited[]): string[] {
  const tokens = new Set<string>();
  for (const { member, config } of edited) {
    tokens.add(textOf(member.config, 'apiToken').trim()).add(textOf(config, 'apiToken').trim());
  }
  return [...tokens].filter(Boolean);
}

/** Judges a template, or a cluster with all its pools, as it would be after saving. Pure. */
export function evaluate(input: Input, rules: Rules): Evaluation {
  const edited = input.members
    .filter(({ current }) => current)
    .map((member) => edit(member, input.edits.get(member.id) ?? NO_EDITS, input, rules));
  const inspection = inspectionOf(edited, input, rules);
  const found: Found = {
    members: edited.map(({ subject }) => inspection.ofMember(subject)),
    cluster: inspection.ofCluster(),
  };
  const isOnlyViewed = input.members.every(({ mode }) => mode === 'view') && !input.cluster?.isClone;
  const old = isOnlyViewed ? undefined : storedFindings(edited, input, rules);
  const tokens = tokensOf(edited);

  const verdictOf = (finding: Finding, earlier: Finding[] | undefined, repair?: Repair): Verdict => ({
    code: finding.code,
    severity: finding.severity,
    field: finding.field,
    cause: maskTokens(finding.cause, tokens),
    wayOut: finding.wayOut,
    alternative: finding.alternative,
    repair,
    blocks: earlier !== undefined && isNewError(finding, earlier),
  });

  const members = edited.map((each, index): MemberResult => {
    const { member, subject, config } = each;
    const offered = ({ repair }: Finding): Repair | undefined =>
      repair && member.mode !== 'view' && helps(repair, index, edited, found, input, rules)
        ? repair
        : undefined;
    // Keys after a spread take V8 many times as long, and an audit does this for every template.
    return {
      lists: listsOf(input.catalogues, member.current?.account),
      findings: (found.members[index] ?? []).map((finding) =>
        verdictOf(finding, old?.members[index], offered(finding)),
      ),
      unchecked: uncheckedOf(member, subject, input),
      replacement: replacementOf(each),
      price: nodePriceOf(config, subject.catalogue),
      ...each,
    };
  });
  return {
    members,
    clusterFindings: found.cluster.map((finding) => verdictOf(finding, old?.cluster, old && finding.repair)),
    tokens,
  };
}
