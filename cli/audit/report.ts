import { messageOf, type Finding } from '../../core/checks/finding';
import { printable } from '../terminal';
import type { ConfigResult, FleetAudit } from './fleet-audit';

export type Problem = Pick<Finding, 'severity' | 'code' | 'field' | 'cause' | 'wayOut'>;

/** A report is written a few templates at a time, so that a large fleet's is never in memory. */
export interface Format {
  start: string;
  entry(result: ConfigResult): string;
  separator: string;
  end(audit: Pick<FleetAudit, 'drivers' | 'clusters'>): Iterable<string>;
}

/** Names repeat between owners, so the id stands beside them. */
export function titleOf({ name, id }: { name: string; id: string }): string {
  const shown = name || '(no name)';
  return printable(id && id !== name ? `${shown} (${id})` : shown);
}

export function describeProblem(problem: Problem): string {
  const field = problem.field === 'cluster' ? '' : `${problem.field}: `;
  return printable(`${field}${messageOf(problem)} [${problem.code}]`);
}
