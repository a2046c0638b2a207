import { quotedTitleOf } from '../driver/titles';
import type { MemberResult } from '../evaluation/evaluate';
import type { Unchecked } from '../evaluation/unchecked';

const REASONS: Record<Unchecked['reason'], string> = {
  loading: "Not checked yet, while Hetzner's lists load",
  failed: "Not checked, because Hetzner's lists did not load",
  'not-connected': 'Not checked without a connection to Hetzner',
  'installation-unknown': 'Not checked, because the node driver cannot be read',
};

function nameOf({ field }: Unchecked, { subject, member }: MemberResult): string {
  const isCredential = field === 'apiToken' && 'credentialId' in (member.current?.account ?? {});
  return isCredential ? 'Cloud Credential' : quotedTitleOf(field, subject.engine);
}

/** One sentence for each reason, over all these members. */
export function describeUnchecked(results: readonly MemberResult[]): string[] {
  const all = results.flatMap((result) =>
    result.unchecked.map((each) => ({ ...each, name: nameOf(each, result) })),
  );
  return [...new Set(all.map(({ reason }) => reason))].map((reason) => {
    const names = new Set(all.filter((each) => each.reason === reason).map(({ name }) => name));
    const sentence = `${REASONS[reason]}: ${[...names].join(', ')}.`;
    const doubt = reason === 'installation-unknown' && results[0]?.subject.aliasDoubt;
    return doubt ? `${sentence} ${doubt}` : sentence;
  });
}

export function describeDoubts(result: MemberResult): string[] {
  const risky = result.unchecked.filter(({ isRisky, reason }) => isRisky && reason === 'failed');
  const account = risky.filter(({ field }) => field === 'apiToken').map((each) => nameOf(each, result));
  const values = risky.filter(({ field }) => field !== 'apiToken').map((each) => nameOf(each, result));
  const doubts = account.map(
    (name) => `The new ${name} could not be tested, and would replace the stored one.`,
  );
  if (values.length) {
    doubts.push(
      `${values.join(', ')}: chosen under another token or credential, and not checked in this one's project, where new nodes may not find them.`,
    );
  }
  return doubts;
}
