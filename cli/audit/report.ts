import { maskTokens, type ListName } from '../../core/facts';
import { messageOf, type Finding } from '../../core/planning';
import type { Fleet } from '../input/fleet';
import type { Origin } from '../input/origin';
import { printable } from '../terminal';
import type { ConfigResult, FleetAudit } from './fleet-audit';

/** Why finding nothing may mean nothing. */
export interface Gaps {
  failedLists: readonly ListName[];
  unknown: Fleet['unknown'];
}

/** A report is written a few templates at a time, so that a large fleet's is never in memory. */
export interface Format {
  start: string;
  entry(result: ConfigResult, gaps?: Gaps): string;
  separator: string;
  end(audit: Pick<FleetAudit, 'drivers' | 'clusters'>, gaps: Gaps): Iterable<string>;
}

/** As `file:line`. Terraform prints all on one line, so a resource's address follows. */
export function placeOf({ file, line, address }: Origin): string {
  return printable(`${file === '-' ? '<stdin>' : file}:${line}${address && ` (${maskTokens(address)})`}`);
}

/** Names repeat between owners, so the id stands beside them. */
export function titleOf({ name, id }: { name: string; id: string }): string {
  const shown = name || '(no name)';
  return printable(id && id !== name ? `${shown} (${id})` : shown);
}

export function describeProblem(problem: Finding): string {
  const field = problem.field === 'cluster' ? '' : `${problem.field}: `;
  return printable(`${field}${messageOf(problem)} [${problem.code}]`);
}
