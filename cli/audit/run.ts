import type { Release } from '../../core/driver/releases';
import { driverOfRelease } from '../../core/driver/schema';
import { EXIT } from '../errors';
import { readFleet, type Fleet } from '../input/fleet';
import type { Stored } from '../input/stored';
import { counted } from '../terminal';
import type { Target } from './audit';
import { liveCatalogue } from './catalogue';

export interface Outcome {
  hasErrors: boolean;
  notes: string[];
}

/** What `check` and `migrate` share: the input, the catalogue, the closing notes and the exit code. */
export async function runOnFleet(
  files: string[],
  release: Release,
  work: (fleet: Stored[], target: Target) => Outcome,
): Promise<void> {
  const fleet = await readFleet(files);
  const live = await liveCatalogue();
  const target = { driver: driverOfRelease(release), catalogue: live.catalogue, now: Date.now() };
  const { hasErrors, notes } = work(fleet.stored, target);

  for (const note of [...notesOn(fleet), ...live.notes, ...notes]) console.error(note);
  process.exitCode = live.failed ? EXIT.unusable : hasErrors ? EXIT.problems : EXIT.ok;
}

function* notesOn({ stored, otherDrivers, otherKinds, partial }: Fleet): Iterable<string> {
  if (otherDrivers) yield `Skipped ${counted(otherDrivers, 'template')} of other drivers.`;
  if (otherKinds) yield `Skipped ${counted(otherKinds, 'object')} of other kinds.`;
  if (partial) yield 'A list is only one page of a longer one. Fetch the rest too (from /v3: add ?limit=-1).';
  if (stored.some(({ fromApi }) => fromApi)) {
    yield (
      "Rancher's /v3 JSON hides stored keys that the installed driver lacks, such as onError, and adds " +
      "defaults that are not stored. Only kubectl's output gives the whole answer."
    );
  }
}
