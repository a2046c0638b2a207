import { PLACEHOLDER } from '../../core/facts';
import { note, type Note } from '../../core/migrating';
import type { World } from '../../core/planning';
import type { Fleet } from '../input/fleet';
import { COMMENTS, type Disclosure } from '../secrets';

/** One run of `migrate`. */
export interface Task {
  fleet: Fleet;
  world: World;
  /** The names that machine configs have already. */
  existing: readonly string[];
  disclosure: Disclosure;
}

export function notesOnWithheld(withheld: readonly string[], place = ''): Note[] {
  const notes: Note[] = [];
  const [commented, replaced] = [true, false].map((isComments) =>
    withheld.filter((name) => name.endsWith(COMMENTS) === isComments).join(', '),
  );
  if (commented)
    notes.push(
      note('dropped', `${place}${commented}: They may hold a secret. To keep them, give --show-secrets.`),
    );
  if (replaced) {
    notes.push(
      note(
        'needed',
        `${place}Withheld, as it may be secret: ${replaced}. Replace each ${PLACEHOLDER}, or give --show-secrets.`,
      ),
    );
  }
  return notes;
}
