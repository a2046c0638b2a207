import type { ProblemCode } from '../../core/checks/codes';
import { explainMissingField } from '../../core/driver/compatibility';
import { isUnset, type Config, type Engine } from '../../core/driver/config';
import { hasField, type SchemaField } from '../../core/driver/schema';
import { problemsOf, type Target } from '../audit/audit';
import type { Stored } from '../input/stored';
import { note, type Note } from './note';

/**
 * The repairs that need no decision, by the engine whose check offers them. The others, such as removing a
 * firewall or copying labels to the servers, would change what the owner asked for.
 */
const AUTOMATIC_REPAIRS: Record<Engine, ProblemCode[]> = {
  // Only as a template does the config tell a path in `userData` from the text itself.
  rke1: ['user-data-path'],
  rke2: [
    'pool-cannot-join',
    'user-data-conflict',
    'user-data-header',
    'flag-misnamed',
    'value-invalid',
    'entry-blank',
    'label-blank',
    'image-conflict',
    'image-leftover',
    'image-arch-conflict',
    'image-id-as-name',
    'key-path',
  ],
};

const LONGEST_QUOTE = 100;

/** A template's config as a machine config's fields. Every difference is added to `notes`. */
export function convertConfig(template: Stored, target: Target, notes: Note[]): Config {
  const asTemplate = repaired(template, target, notes);
  const config = portableFields(asTemplate, target, notes);
  return repaired({ ...template, engine: 'rke2', config }, target, notes);
}

/** Kubernetes refuses a machine config with an unknown key, or even an empty value of the wrong type. */
function portableFields(config: Config, { driver }: Target, notes: Note[]): Config {
  const objection = (key: string, value: unknown): string | undefined => {
    if (key === 'apiToken') return 'A pool takes its token from a cloud credential.';
    if (!hasField(driver.schema, key)) return explainMissingField(driver, key);
    return isUnset(value) && !isOfType(value, driver.schema[key]) ? 'It was empty.' : undefined;
  };
  const kept = Object.entries(config).filter(([key, value]) => {
    const reason = objection(key, value);
    if (reason) notes.push(note('dropped', `${key}: ${reason}`));
    return !reason;
  });
  return Object.fromEntries(kept);
}

function isOfType(value: unknown, field?: SchemaField): boolean {
  return (Array.isArray(value) ? 'array[string]' : typeof value) === field?.type;
}

/** One repair at a time, because each patch is worked out from the config as it then stands. */
function repaired(stored: Stored, target: Target, notes: Note[]): Config {
  const codes: string[] = AUTOMATIC_REPAIRS[stored.engine];
  let { config } = stored;
  for (;;) {
    const problem = problemsOf({ ...stored, config }, target).find(
      ({ code, repair }) => repair && codes.includes(code),
    );
    const changes = Object.entries(problem?.repair?.patch ?? {}).filter(
      ([key, value]) =>
        JSON.stringify(config[key]) !== JSON.stringify(value) && !(isUnset(value) && !(key in config)),
    );
    if (!problem || !changes.length) return config;
    for (const [key, value] of changes) {
      notes.push(note('changed', `${key}: ${quoted(config[key])} -> ${quoted(value)} [${problem.code}]`));
    }
    config = { ...config, ...Object.fromEntries(changes) };
  }
}

function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}
