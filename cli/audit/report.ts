import { messageOf, type Finding } from '../../core/planning';
import type { Origin } from '../input/origin';
import { coloured, escaped, printable } from '../output/text';
import type { ConfigResult, FleetAudit } from './fleet-audit';

/** A report is written a few templates at a time, so that a large fleet's is never in memory. */
export interface Format {
  start: string;
  entry(result: ConfigResult, audit: FleetAudit): string;
  separator: string;
  end(audit: FleetAudit): Iterable<string>;
}

/** As `file:line`. Terraform prints all on one line, so a resource's address follows. */
export function placeOf({ file, line, address }: Origin): string {
  return `${file === '-' ? '<stdin>' : escaped(file)}:${line}${address && printable(` (${address})`)}`;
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

export function clusterTitleOf({ name, namespace }: { name: string; namespace: string }): string {
  return `cluster ${titleOf({ name, id: namespace && `${namespace}:${name}` })}`;
}

export function block(title: string, lines: readonly string[], indent = ''): string {
  return `${indent}${title}\n${lines.map((line) => `${indent}  ${line}\n`).join('')}`;
}

/** `ok` means that everything was checked. */
export function verdict(title: string, isClean: boolean, isComplete: boolean): string {
  return isClean
    ? `${title}: ${isComplete ? coloured('ok') : 'no problem found, but not fully checked'}`
    : title;
}
