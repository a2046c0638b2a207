import { messageOf } from '../../core/checks/finding';
import { minimumRelease } from '../../core/driver/compatibility';
import { argumentsOf } from '../../core/driver/flags';
import type { Verdict } from '../../core/evaluation/evaluate';
import type { Stored } from '../input/stored';
import { coloured, printable } from '../terminal';

/** A report is written a few templates at a time, so that a large fleet's is never in memory. */
export interface Format {
  start: string;
  entry(stored: Stored, problems: Verdict[]): string;
  separator: string;
  end: string;
}

/** Names repeat between owners, so the id stands beside them. */
export function titleOf({ name, id }: Stored): string {
  return printable(id && id !== name ? `${name} (${id})` : name || '(no name)');
}

export function describeProblem(problem: Verdict): string {
  return printable(`${problem.field}: ${messageOf(problem)} [${problem.code}]`);
}

export const TEXT_REPORT: Format = {
  start: '',
  entry(stored, problems) {
    if (!problems.length) return `${titleOf(stored)}: ${coloured('ok')}\n`;
    const lines = problems.map((problem) => `  ${coloured(problem.severity)}: ${describeProblem(problem)}\n`);
    return `${titleOf(stored)}\n${lines.join('')}`;
  },
  separator: '',
  end: '',
};

export const JSON_REPORT: Format = {
  start: '{"templates": [\n',
  entry: ({ name, config, engine }, problems) =>
    JSON.stringify({
      name,
      flags: argumentsOf(config, engine),
      minimumDriver: minimumRelease(config) ?? null,
      problems: problems.map(({ severity, code, field, ...sentences }) => ({
        severity,
        code,
        field,
        message: messageOf(sentences),
      })),
    }),
  separator: ',\n',
  end: '\n]}\n',
};
