import { needsWork, type Note } from '../../core/migrating';
import { print, say } from '../output/streams';
import { escaped } from '../output/text';

const RESULTS_PER_WRITE = 20;

/** One template or cluster, converted. */
export interface Result {
  title: string;
  yaml: string;
  notes: Note[];
  /** What to run before it is applied. */
  step?: string;
}

function reportOf({ title, notes, step }: Result): string {
  const lines = notes.map(({ severity, text }) => `  ${severity}: ${escaped(text)}`);
  return [title, ...lines, ...(step ? ['', step, ''] : [])].join('\n');
}

/** Results as the two streams get them. */
export interface Batch {
  yaml: string;
  report: string;
  /** The number of those that need work. */
  failing: number;
}

export function* batchesOf<Item>(items: readonly Item[], convert: (item: Item) => Result): Iterable<Batch> {
  for (let start = 0; start < items.length; start += RESULTS_PER_WRITE) {
    const results = items.slice(start, start + RESULTS_PER_WRITE).map(convert);
    yield {
      yaml: results.map(({ yaml }) => yaml).join(''),
      report: results.map(reportOf).join('\n'),
      failing: results.filter(({ notes }) => notes.some(needsWork)).length,
    };
  }
}

/** Reports each batch once it is written, and resolves to the number of results that need work. */
export async function printBatches(batches: Iterable<Batch>): Promise<number> {
  let total = 0;
  for (const { yaml, report, failing } of batches) {
    await print(yaml);
    say(report);
    total += failing;
  }
  return total;
}
