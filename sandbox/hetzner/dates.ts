import type { Deprecation } from './types';

const DAY = 24 * 60 * 60 * 1000;
const NOTICE_DAYS = 90;

/** Dates are relative, so that "retiring" and "retired" stay true whenever the sandbox runs. */
export function inDays(days: number): string {
  return new Date(Date.now() + days * DAY).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** A negative number of days gives something that is already gone. */
export function retiresInDays(days: number): Deprecation {
  return { announced: inDays(days - NOTICE_DAYS), unavailable_after: inDays(days) };
}
