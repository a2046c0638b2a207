import { messageOf } from '../checks/finding';
import { changesBetween, keysOf, type Config } from '../driver/config';
import type { Evaluation, MemberResult } from '../evaluation/evaluate';
import { describeNodePrice } from '../hetzner/prices';
import { firewallSelections, loadBalancerSelections } from '../labels/selection';
import { maskTokens } from '../tokens';
import { describeChanges } from './changes';
import { describeConnection } from './connection';
import { buildSections } from './controls';
import { previewFlags } from './flag-preview';
import { isAwaitingDefault, placeProblems, problemOf } from './problems';
import { describeDoubts, describeUnchecked } from './unchecked';
import type { FormView, SaveSummary } from './view';

/** One member's form. `opened` is Rancher's copy of its config when the form opened. */
export function formViewOf(result: MemberResult, { tokens }: Evaluation, opened: Config): FormView {
  const { member, subject, config, price } = result;
  const { catalogue } = subject;
  const connection = describeConnection(result.lists);
  const problems = result.findings
    .filter((verdict) => !isAwaitingDefault(verdict, result, connection))
    .map((verdict) => problemOf(verdict, member.mode !== 'view'));
  const sections = buildSections(result, problems);
  const moved = keysOf(changesBetween(opened, member.config));
  const selections = [
    ...loadBalancerSelections(config, catalogue, subject.engine),
    ...firewallSelections(config, catalogue, subject.engine),
  ];
  return {
    connection,
    sections,
    problems,
    ...placeProblems(problems, sections, connection),
    unchecked: describeUnchecked([result]),
    savedMeanwhile: describeChanges(subject, moved, [opened, member.config], tokens),
    mirroredLabels: result.mirroredLabels,
    selections: selections.map((selection) => ({
      ...selection,
      reason: maskTokens(selection.reason, tokens),
    })),
    flags: previewFlags(subject, tokens),
    price: price && describeNodePrice(price),
  };
}

function naming({ member }: MemberResult, sentences: string[]): string[] {
  const pool = member.current?.pool;
  return sentences.map((sentence) => (pool ? `Pool ${maskTokens(pool.name ?? '')}: ${sentence}` : sentence));
}

export function saveSummaryOf({ members, clusterFindings }: Evaluation): SaveSummary {
  const blockersOf = (result: MemberResult): string[] => {
    const connection = describeConnection(result.lists);
    const blocking = result.findings.filter(
      (each) => each.blocks && !isAwaitingDefault(each, result, connection),
    );
    return naming(result, blocking.map(messageOf));
  };
  return {
    blockers: [
      ...clusterFindings.filter(({ blocks }) => blocks).map(messageOf),
      ...members.flatMap(blockersOf),
    ],
    unchecked: describeUnchecked(members),
    doubts: members.flatMap((result) => naming(result, describeDoubts(result))),
    replacements: [],
  };
}
