import { appendFileSync, existsSync, readFileSync } from 'node:fs';

// Each step is a process of its own, so they note what they skip in the file that SKIP_LOG names.

export interface Skip {
  /** Completes "3 tests …". */
  cause: string;
  remedy: string;
}

export function noteSkip(skip: Skip): void {
  if (process.env.SKIP_LOG) appendFileSync(process.env.SKIP_LOG, `${JSON.stringify(skip)}\n`);
}

/** One sentence for each cause, with its remedy. */
export function describeSkips(log: string): string[] {
  const lines = existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : [];
  return [...new Set(lines)].map((line) => {
    const { cause, remedy }: Skip = JSON.parse(line);
    const count = lines.filter((other) => other === line).length;
    return `${count} ${count === 1 ? 'test' : 'tests'} ${cause}. ${remedy}`;
  });
}
