import { listOf, type Config } from '../driver/config';
import type { Repair } from './problem';

/** Takes one entry out of a list, or clears a field that holds a single value. */
export function removal(config: Config, key: string, entry: string, label = 'Remove it'): Repair {
  const rest = Array.isArray(config[key]) ? listOf(config, key).filter((other) => other !== entry) : '';
  return { label, patch: { [key]: rest } };
}
