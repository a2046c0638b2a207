import { needsWork, type Note } from '../../core/migrating';
import { print, printable } from '../terminal';

const RESULTS_PER_WRITE = 100;

/** One template or cluster, converted. */
export interface Result {
  title: string;
  yaml: string;
  notes: Note[];
  /** What to run before it is applied. */
  step?: string;
}

function reportOf({ title, notes, step }: Result): string {
  const lines = notes.map(({ severity, text }) => `  ${severity}: ${printable(text)}`);
  return [title, ...lines, ...(step ? ['', step, ''] : [])].join('\n');
}

/** Reports each result once it is written, and resolves to the number that need work. */
export async function printAll<Item>(
  items: readonly Item[],
  convert: (item: Item) => Result,
): Promise<number> {
  let failing = 0;
  for (let start = 0; start < items.length; start += RESULTS_PER_WRITE) {
    const results = items.slice(start, start + RESULTS_PER_WRITE).map(convert);
    await print(results.map(({ yaml }) => yaml).join(''));
    console.error(results.map(reportOf).join('\n'));
    failing += results.filter(({ notes }) => notes.some(needsWork)).length;
  }
  return failing;
}
