import type { Subject } from '../checks/subject';
import type { Taint } from '../cluster/spec';
import { listOf, type Config } from '../driver/config';
import { convertTemplate, whyNotInPool } from '../edit/conversion';
import type { NodeLabels } from '../labels/grammar';
import { note, noteOn, type Note } from './note';

/** A Hetzner node template. */
export interface Template {
  name: string;
  id: string;
  config: Config;
  labels: NodeLabels;
  taints: Taint[];
  credentialId: string;
  registries?: { mirrors: string[]; insecure: string[] };
  /** The names of the settings in use outside the config. */
  otherSettings: string[];
  hadPastedToken?: boolean;
}

export type World = Pick<Subject, 'driver' | 'catalogue' | 'now'>;

/** What a template gives to a pool, and all that differs. */
export interface PoolTemplate {
  config: Config;
  labels: NodeLabels;
  notes: Note[];
}

/** What is lost between the engines although no field of the config changes. */
function* engineNotes({ otherSettings, hadPastedToken }: Template, config: Config): Iterable<Note> {
  if (otherSettings.length)
    yield note('dropped', `${otherSettings.join(', ')}: A machine config has no such setting.`);
  const networks = listOf(config, 'networks');
  if (networks.join() !== [...networks].sort().join()) {
    yield note(
      'warning',
      'networks: RKE2 sorts this list, so another network may give the first private address.',
    );
  }
  if (hadPastedToken) {
    yield note(
      'error',
      'A token was pasted into this template, and now reads REDACTED. Replace or remove that text.',
    );
  }
}

export function poolTemplateOf(template: Template, world: World): PoolTemplate {
  const { config, steps } = convertTemplate({ ...world, config: template.config, engine: 'rke1' });
  const notes = steps.map(noteOn);
  const labels = Object.entries(template.labels).filter(([key]) => {
    const reason = whyNotInPool(key);
    if (reason) notes.push(note('dropped', `label ${key}: ${reason}`));
    return !reason;
  });
  return { config, labels: Object.fromEntries(labels), notes: [...notes, ...engineNotes(template, config)] };
}
