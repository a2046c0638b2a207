import type { Finding } from '../checks/finding';
import type { ClusterSubject, PoolSubject, Rules, Subject } from '../checks/subject';
import type { ClusterSpec } from '../cluster/spec';
import type { Config } from '../driver/config';
import type { Outcome } from '../edit/edits';
import { isStored, nodeLabelsOf, type Member, type Setting } from '../edit/member';
import { keyOf, listsOf } from '../hetzner/account';
import { rejectionOf } from '../hetzner/store';
import { asReadByDriver } from './as-read';
import { distinct } from './blame';
import type { Input } from './input';

export function subjectOf(
  member: Member,
  setting: Setting,
  config: Config,
  input: Input,
  rules: Rules,
): Subject {
  const { engine, driver, now } = input;
  const { account, pool, hasHiddenToken, dockerInstallUrl } = setting;
  const lists = listsOf(input.catalogues, account);
  const failure = rejectionOf(lists);
  const subject: Subject & Pick<Setting, 'pool'> = {
    config: asReadByDriver(config, driver, lists.catalogue),
    engine,
    driver,
    now,
    catalogue: lists.catalogue,
    stored: isStored(member) ? member.config : undefined,
    nodeLabels: nodeLabelsOf(setting),
    hasHiddenToken,
    dockerInstallUrl,
    hasLostToken: member.mode === 'clone' && !member.stored.account,
    rejection: failure && { failure, account: keyOf(account) },
    pool,
  };
  if (!isPool(subject)) return subject;
  return { ...subject, ...rules.poolFacts?.(subject, member.stored.pool, input.installation) };
}

export function editedSubject(
  member: Member,
  { config, ownServerLabels }: Outcome,
  input: Input,
  rules: Rules,
): Subject {
  const subject = subjectOf(member, member.current ?? member.stored, config, input, rules);
  subject.ownServerLabels = ownServerLabels;
  return subject;
}

/**
 * The member as Rancher holds it, in the project of its stored account. Where that account's list is unknown, the
 * present account's stands in, so that a new token is not blamed for a retired type or a full placement group.
 *
 *   stored account   present account     now                     verdict
 *   has network 1    lacks it            network-gone            new
 *   revoked          group is full       placement-full          old: the stand-in list shows it too
 *   revoked          lacks network 1     network-gone            new: a stand-in cannot show an absence
 */
export function storedSubject(member: Member, input: Input, rules: Rules): Subject {
  const subject = subjectOf(member, member.stored, member.config, input, rules);
  const { catalogue } = listsOf(input.catalogues, member.current?.account);
  return { ...subject, catalogue: { ...catalogue, ...subject.catalogue } };
}

function isPool(subject: Subject): subject is PoolSubject {
  return (subject as Partial<PoolSubject>).pool !== undefined;
}

/** Runs the rules over one state of a template or cluster. */
export class Inspection {
  private readonly cluster?: ClusterSubject;

  constructor(
    subjects: readonly Subject[],
    spec: ClusterSpec | undefined,
    { driver, installation, cluster }: Input,
    private readonly rules: Rules,
  ) {
    this.cluster = spec && { ...cluster, spec, pools: subjects.filter(isPool), driver, installation };
  }

  ofMember(subject: Subject): Finding[] {
    const { cluster, rules } = this;
    const findings: Finding[] = [];
    for (const rule of rules.config) for (const finding of rule(subject)) findings.push(finding);
    if (cluster && isPool(subject))
      for (const rule of rules.pool ?? []) findings.push(...rule(subject, cluster));
    return distinct(rules.revise?.(subject, findings) ?? findings);
  }

  ofCluster(): Finding[] {
    const { cluster, rules } = this;
    return cluster ? distinct((rules.cluster ?? []).flatMap((rule) => [...rule(cluster)])) : [];
  }
}
