import { maskTokens } from '../common/tokens';
import { blocks, messageOf } from '../model/finding';
import type { Outcome, Plan } from '../plan/plan';
import { describeDifference } from './changes';
import { describeConnection } from './connection';
import type { SaveSummary } from './form-view';
import { isAwaitingDefault } from './problems';
import { describeReplacement } from './replacement';
import { describeDoubts, describeUnchecked } from './unchecked';

function poolNameOf({ member }: Outcome): string {
  return maskTokens(member.current.pool?.name ?? '');
}

function naming(outcome: Outcome, sentences: string[]): string[] {
  return sentences.map((sentence) =>
    outcome.member.current.pool ? `Pool ${poolNameOf(outcome)}: ${sentence}` : sentence,
  );
}

function blockersOf(outcome: Outcome): string[] {
  const connection = describeConnection(outcome.lists);
  const blocking = outcome.findings.filter(
    (each) => blocks(each) && !isAwaitingDefault(each, outcome, connection),
  );
  return naming(outcome, blocking.map(messageOf));
}

export function saveSummaryOf({ outcomes, findings, consent, tokens }: Plan): SaveSummary {
  const at = <Placed extends { place?: string }>(all: Placed[], { member }: Outcome): Placed[] =>
    all.filter(({ place }) => place === member.id);
  const doubtsOf = (outcome: Outcome): string[] =>
    naming(outcome, [
      ...at(consent.losses, outcome).map(({ cause }) => cause),
      ...describeDoubts(at(consent.doubts, outcome), outcome),
    ]);
  const overwrites = consent.overwrites
    .map((difference) => describeDifference(difference, tokens))
    .map(
      ({ label, detail }) =>
        `Someone else has changed ${label} too. Saving puts your value in place of theirs (${detail}).`,
    );

  return {
    blockers: [
      ...findings.filter((each) => !each.place && blocks(each)).map(messageOf),
      ...outcomes.flatMap(blockersOf),
    ],
    unchecked: describeUnchecked(outcomes),
    doubts: [
      ...consent.losses.filter(({ place }) => !place).map(({ cause }) => cause),
      ...outcomes.flatMap(doubtsOf),
      ...overwrites,
    ],
    replacements: outcomes.flatMap((outcome) => {
      const view = at(consent.replacements, outcome).length && describeReplacement(outcome, tokens);
      return view ? { ...view, pool: poolNameOf(outcome) } : [];
    }),
  };
}
