import { check } from '../checks';
import { error, warning, type Context, type Problem, type Subject } from '../checks/problem';
import { listOf, type Config } from '../driver/config';
import type { HetznerError } from '../hetzner/errors';
import { labelMapOf } from '../labels/grammar';
import { cleanLabelRows } from './input';
import type { ShownProblem } from './view';

/** A shell's own checks. In an edit they also run `asStored`, to tell old faults from new ones. */
export type ExtraChecks = (subject: Subject, asStored: boolean) => Problem[];

interface Case {
  subject: Subject;
  shown: Config;
  storedContext?: Context;
  rejection?: HetznerError;
  isStoredAccount: boolean;
  extraChecks?: ExtraChecks;
}

/** Rows of the server-label editor that will not be saved as they stand. */
function replacedRows({ subject, shown }: Case): Problem[] {
  const saved = labelMapOf(listOf(subject.config, 'serverLabel'));
  return [...labelMapOf(cleanLabelRows(listOf(shown, 'serverLabel')))]
    .filter(
      ([key, value]) =>
        saved.get(key) !== value && subject.nodeLabels?.[key] === saved.get(key) && saved.has(key),
    )
    .map(([key, value]) => {
      const message = `The node label ${key}=${saved.get(key)} replaces the server label ${key}=${value}. Remove one of them.`;
      return warning('label-replaced', 'serverLabel', message);
    });
}

function storedProblems({ subject, storedContext = {}, extraChecks }: Case): Problem[] {
  const { stored, engine, driver, catalogue, now } = subject;
  if (!stored) return [];
  // Shrinking a pool that is too large is no new fault.
  const nodes = storedContext.nodes && Math.min(storedContext.nodes, subject.nodes ?? Infinity);
  const asStored: Subject = {
    ...storedContext,
    nodes,
    config: stored,
    stored,
    engine,
    driver,
    catalogue,
    now,
  };
  return [...check(asStored), ...(extraChecks?.(asStored, true) ?? [])];
}

/** Finds the problems, and which of them block saving: the errors that this edit brings. */
export function judge(form: Case): ShownProblem[] {
  const { subject, rejection, isStoredAccount, extraChecks } = form;
  const old = storedProblems(form);
  const problems = [...check(subject), ...replacedRows(form), ...(extraChecks?.(subject, false) ?? [])];
  if (rejection && !problems.some(({ code }) => code === 'token-rejected')) {
    const problem = error('token-rejected', 'apiToken', rejection.message);
    problems.unshift(problem);
    if (subject.stored && isStoredAccount) old.push(problem);
  }
  // A message names the values at fault, so another faulty value counts as a new fault.
  const known = new Set(old.map(({ message }) => message));
  return problems.map((problem) => ({
    ...problem,
    blocks: problem.severity === 'error' && !known.has(problem.message),
  }));
}
