import { changesBetween, keysOf } from '../driver/config';
import type { Finding } from '../model/finding';
import type { Subject } from '../rules/subject';
import { isNewError, withHidden } from './blame';

/** One config, with the findings about it and about its cluster. */
export interface Trial {
  subject: Pick<Subject, 'config' | 'droppedKeys'>;
  findings: readonly Finding[];
}

/**
 * A repair is offered only if it changes what the driver gets, and brings no new error. So it is tried out.
 *
 *   "Attach its network"   where the two overlap                 brings network-overlap: no button
 *   "Switch it on"         where the pinned schema drops it      changes nothing: no button
 *   "Remove the space"     above YAML that was broken already    the fault was hidden, not new: a button
 */
export function isBetter(repaired: Trial, before: Trial): boolean {
  const changed = keysOf(changesBetween(before.subject.config, repaired.subject.config));
  if (changed.every((key) => before.subject.droppedKeys?.includes(key))) return false;
  const known = withHidden(before.findings);
  return !repaired.findings.some((finding) => isNewError(finding, known));
}
