import type { Problem } from '../../core/checks/problem';
import { minimumRelease } from '../../core/driver/compatibility';
import { argumentsOf } from '../../core/driver/flags';
import type { Stored } from '../input/stored';
import { coloured, printable } from '../terminal';

export interface Finding {
  stored: Stored;
  problems: Problem[];
}

/** Names repeat between owners, so the id stands beside them. */
export function titleOf({ name, id }: Stored): string {
  return printable(id && id !== name ? `${name} (${id})` : name || '(no name)');
}

export function describeProblem({ code, field, message }: Problem): string {
  return printable(`${field}: ${message} [${code}]`);
}

export function textReport(findings: Finding[]): string {
  const lines = findings.flatMap(({ stored, problems }) => [
    problems.length ? titleOf(stored) : `${titleOf(stored)}: ${coloured('ok')}`,
    ...problems.map((problem) => `  ${coloured(problem.severity)}: ${describeProblem(problem)}`),
  ]);
  return lines.map((line) => `${line}\n`).join('');
}

export function jsonReport(findings: Finding[]): string {
  const templates = findings.map(({ stored: { name, config, engine }, problems }) => ({
    name,
    flags: argumentsOf(config, engine),
    minimumDriver: minimumRelease(config) ?? null,
    problems: problems.map(({ severity, code, field, message }) => ({ severity, code, field, message })),
  }));
  return `${JSON.stringify({ templates }, null, 2)}\n`;
}
