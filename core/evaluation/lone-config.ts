import type { Rules } from '../checks/subject';
import { textOf } from '../driver/config';
import type { Member } from '../edit/member';
import { maskTokens } from '../tokens';
import type { Verdict } from './evaluate';
import type { Input } from './input';
import { Inspection, subjectOf } from './subjects';

/** The findings that `evaluate` gives for a config that is only viewed, without all else that it works out. */
export function verdictsOn(member: Member, input: Input, rules: Rules): Verdict[] {
  const subject = subjectOf(member, member.stored, member.config, input, rules);
  const tokens = [textOf(member.config, 'apiToken').trim()];
  return new Inspection([subject], undefined, input, rules)
    .ofMember(subject)
    .map(({ code, severity, field, cause, wayOut, alternative }) => ({
      code,
      severity,
      field,
      cause: maskTokens(cause, tokens),
      wayOut,
      alternative,
      blocks: false,
    }));
}
