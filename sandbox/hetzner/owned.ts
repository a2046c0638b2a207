import { inDays } from './dates';
import type { Owned } from './types';

/** The fields that every resource of a project has. */
export function owned(id: number, name: string): Owned {
  return { id, name, labels: {}, created: inDays(-100) };
}
