import { blocks, messageOf, type Finding } from '../model/finding';
import type { Outcome } from '../plan/plan';
import type { Connection, FormView, Problem, Section } from './form-view';

const ALREADY_STORED = 'This was already stored, so it does not block saving.';

/** A value is not yet the user's to fill in while the list that gives its default is loading. */
const FILLED_BY_LISTS: readonly Problem['code'][] = ['location-missing', 'type-missing', 'image-missing'];

export function problemOf(finding: Finding, isEditable: boolean): Problem {
  const { code, severity, field, cause, alternative } = finding;
  const repair = isEditable ? finding.repair : undefined;
  const message = messageOf(finding);
  const isTolerated = isEditable && severity === 'error' && !blocks(finding);
  const text = [repair && !alternative ? cause : message, ...(isTolerated ? [ALREADY_STORED] : [])].join(' ');
  return { code, severity, field, message, text, repair, blocks: blocks(finding) };
}

export function isAwaitingDefault(
  { code }: Pick<Finding, 'code'>,
  { member }: Outcome,
  { status }: Connection,
): boolean {
  return status === 'loading' && member.mode === 'create' && FILLED_BY_LISTS.includes(code);
}

type Places = Pick<FormView, 'accountProblems' | 'labelProblems' | 'generalProblems'>;

/** Gives a place to the problems that are beside no control. */
export function placeProblems(problems: Problem[], sections: Section[], { status }: Connection): Places {
  const placed = sections.flatMap(({ controls }) => controls.flatMap((control) => control.problems));
  // Hetzner's refusal is told once, among the failures, where it can be retried.
  const isFailure = ({ code }: Problem): boolean => code === 'token-rejected' && status === 'rejected';
  const rest = problems.filter((problem) => !placed.includes(problem) && !isFailure(problem));
  return {
    accountProblems: rest.filter(({ field }) => field === 'apiToken'),
    labelProblems: rest.filter(({ field }) => field === 'labels'),
    generalProblems: rest.filter(({ field }) => field !== 'apiToken' && field !== 'labels'),
  };
}
