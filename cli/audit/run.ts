import { EXIT } from '../errors';
import type { Fleet } from '../input/fleet';
import { counted } from '../terminal';
import type { Target } from './audit';
import { liveCatalogue } from './catalogue';

export interface Outcome {
  hasErrors: boolean;
  notes: string[];
}

/** What `check` and `migrate` share: the catalogue, the closing notes and the exit code. */
export async function runOnFleet(
  fleet: Fleet,
  work: (world: Pick<Target, 'catalogue' | 'now'>) => Outcome | Promise<Outcome>,
): Promise<void> {
  const live = await liveCatalogue();
  const { hasErrors, notes } = await work({ catalogue: live.catalogue, now: Date.now() });

  for (const note of [...notesOn(fleet), ...live.notes, ...notes]) console.error(note);
  process.exitCode = live.failed ? EXIT.unusable : hasErrors ? EXIT.problems : EXIT.ok;
}

function* notesOn(fleet: Fleet): Iterable<string> {
  const { stored, otherDrivers, otherClusters, otherNodeDrivers, otherKinds, partial } = fleet;
  if (otherDrivers) yield `Skipped ${counted(otherDrivers, 'template')} of other drivers.`;
  if (otherClusters) yield `Skipped ${counted(otherClusters, 'cluster')} without Hetzner pools.`;
  if (otherNodeDrivers) yield `Skipped ${counted(otherNodeDrivers, 'node driver')} of other clouds.`;
  if (otherKinds) yield `Skipped ${counted(otherKinds, 'object')} of other kinds.`;
  if (fleet.repeats)
    yield `Skipped ${counted(fleet.repeats, 'object')} that the input repeats. The last copy counts.`;
  if (partial) yield 'A list is only one page of a longer one. Fetch the rest too (from /v3: add ?limit=-1).';
  if (stored.some(({ fromApi }) => fromApi)) {
    yield (
      "Rancher's /v3 JSON hides stored keys that the installed driver lacks, such as onError, and adds " +
      "defaults that are not stored. Only kubectl's output gives the whole answer."
    );
  }
}
