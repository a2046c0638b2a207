import { counted } from '../../core/facts';
import { EXIT } from '../errors';
import type { Fleet } from '../input/fleet';
import { say } from '../output/streams';
import { printable } from '../output/text';
import { liveCatalogue, type LiveCatalogue, type Wants } from './catalogue';

export interface Outcome {
  hasErrors: boolean;
  notes: string[];
}

/** What the commands that read a fleet share: the catalogue, the closing notes and the exit code. */
export async function runOnFleet(
  fleet: Fleet,
  work: (live: LiveCatalogue) => Outcome | Promise<Outcome>,
  wants?: Wants,
): Promise<void> {
  const live = await liveCatalogue(wants);
  const { hasErrors, notes } = await work(live);

  for (const note of [...notesOn(fleet), ...live.notes, ...notes]) say(note);
  process.exitCode = live.failedLists.length ? EXIT.unusable : hasErrors ? EXIT.problems : EXIT.ok;
}

function* notesOn(fleet: Fleet): Iterable<string> {
  const { stored, otherDrivers, otherClusters, otherNodeDrivers, otherKinds, partial } = fleet;
  if (otherDrivers) yield `Skipped ${counted(otherDrivers, 'template')} of other drivers.`;
  if (fleet.otherConfigs) yield `Skipped ${counted(fleet.otherConfigs, 'machine config')} of other drivers.`;
  if (otherClusters.length)
    yield `Skipped ${counted(otherClusters.length, 'cluster')} without Hetzner pools.`;
  if (otherNodeDrivers) yield `Skipped ${counted(otherNodeDrivers, 'node driver')} of other clouds.`;
  if (otherKinds) yield `Skipped ${counted(otherKinds, 'object')} of other kinds.`;
  if (fleet.repeats)
    yield `Skipped ${counted(fleet.repeats, 'object')} that the input repeats. The last copy counts.`;
  if (fleet.passed.files) yield `Skipped ${counted(fleet.passed.files, 'file')} without a manifest.`;
  for (const chart of fleet.passed.charts) {
    yield `Left out: the templates of the Helm chart ${printable(chart)}. Give the output of helm template.`;
  }
  for (const { address, values, isJudged } of fleet.unknown) {
    const open = `${values.join(', ') || 'its content'} will only be known after apply`;
    yield printable(`${isJudged ? 'Partly checked' : 'Not checked'}: ${address}, as ${open}.`);
  }
  yield* fleet.notes;
  if (partial) yield 'A list is only one page of a longer one. Fetch the rest too (from /v3: add ?limit=-1).';
  if (stored.some(({ fromApi, origin }) => fromApi && !origin.address)) {
    yield (
      "Rancher's /v3 JSON hides stored keys that the installed driver lacks, such as onError, and adds " +
      "defaults that are not stored. Only kubectl's output gives the whole answer."
    );
  }
}
