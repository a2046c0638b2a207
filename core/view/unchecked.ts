import { quotedTitleOf } from '../driver/titles';
import { ALIAS_REQUIREMENT } from '../model/installation';
import type { Outcome, Unchecked } from '../plan/plan';

const REASONS: Record<Unchecked['reason'], string> = {
  loading: "Not checked yet, while Hetzner's lists load",
  failed: "Not checked, because Hetzner's lists did not load",
  'not-connected': 'Not checked without a connection to Hetzner',
  'installation-unknown': 'Not checked, because the node driver cannot be read',
  'machines-unknown': "Not checked, because the cluster's machines are not known",
};

function nameOf({ field }: Unchecked, { subject, member }: Outcome): string {
  const isCredential = field === 'apiToken' && 'credentialId' in (member.current.account ?? {});
  return isCredential ? 'Cloud Credential' : quotedTitleOf(field, subject.engine);
}

/** One sentence for each reason, over all these members. */
export function describeUnchecked(outcomes: readonly Outcome[]): string[] {
  const all = outcomes.flatMap((outcome) =>
    outcome.unchecked.map((each) => ({ ...each, name: nameOf(each, outcome) })),
  );
  return [...new Set(all.map(({ reason }) => reason))].map((reason) => {
    const names = new Set(all.filter((each) => each.reason === reason).map(({ name }) => name));
    const sentence = `${REASONS[reason]}: ${[...names].join(', ')}.`;
    return reason === 'installation-unknown' ? `${sentence} ${ALIAS_REQUIREMENT}` : sentence;
  });
}

export function describeDoubts(doubts: readonly Unchecked[], outcome: Outcome): string[] {
  const sentence = (risk: Unchecked['risk'], about: (names: string) => string): string[] => {
    const names = doubts.filter((doubt) => doubt.risk === risk).map((doubt) => nameOf(doubt, outcome));
    return names.length ? [about(names.join(', '))] : [];
  };
  return [
    ...sentence(
      'replaces-account',
      (name) => `The new ${name} could not be tested, and would replace the stored one.`,
    ),
    ...sentence(
      'from-other-account',
      (names) =>
        `${names}: chosen under another token or credential, and not checked in this one's project, where new nodes may not find them.`,
    ),
    ...sentence('no-firewall', () => 'No firewall is chosen, so the servers will be open to the internet.'),
    ...sentence(
      'public-address',
      () =>
        "The nodes will use their public addresses, because the network's range could not be read from Hetzner.",
    ),
  ];
}
