import type { Config } from '../../core/driver/config';
import { convertTemplate, type Step } from '../../core/edit/conversion';
import type { Target } from '../audit/audit';
import type { Stored } from '../input/stored';
import { note, type Note } from './note';

const LONGEST_QUOTE = 100;

function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

function noteOn(step: Step): Note {
  return step.kind === 'dropped'
    ? note('dropped', `${step.key}: ${step.reason}`)
    : note('changed', `${step.key}: ${quoted(step.from)} -> ${quoted(step.to)} [${step.code}]`);
}

/** A template's config as a machine config's fields. Every difference is added to `notes`. */
export function convertConfig({ config, engine }: Stored, target: Target, notes: Note[]): Config {
  const converted = convertTemplate({ ...target, config, engine });
  notes.push(...converted.steps.map(noteOn));
  return converted.config;
}
