import type { Code } from '../checks/codes';
import { messageOf } from '../checks/finding';
import type { Subject } from '../checks/subject';
import { runningSize } from '../cluster/size';
import { hetznerPoolsOf } from '../cluster/spec';
import { textOf } from '../driver/config';
import type { Evaluation, MemberResult, Verdict } from '../evaluation/evaluate';
import { describeUnchecked } from '../form/unchecked';
import { formatDay, imageOf, offerOf, serverTypeOf } from '../hetzner/lookup';
import { counted } from '../words';
import type { RunningCluster } from './cluster';

/** Where a finding is put right. */
export type Fix =
  | { place: 'pool'; pool: string }
  | { place: 'credential'; credentialId: string }
  | { place: 'cluster' | 'driver' };

export interface Concern {
  code: Code;
  severity: Verdict['severity'];
  message: string;
  /** Such as "Pool workers: 3 nodes. 45 days left." A date that is still to come is in the message. */
  scope: string;
  /** None for a user who may not edit the cluster. */
  fixes: Fix[];
}

/** The answer to: will the next node come up? */
export interface Outlook {
  answer: string;
  /** The most urgent first. */
  concerns: Concern[];
  unchecked: string[];
}

interface Group {
  verdict: Verdict;
  results: MemberResult[];
  endsAt?: number;
}

const DAY = 24 * 60 * 60 * 1000;
const DRIVER_CODES: readonly Code[] = ['driver-name', 'driver-foreign', 'driver-unusable', 'credential-step'];

function endOf({ code }: Verdict, { config, catalogue }: Subject): number | undefined {
  if (code === 'image-retiring' || code === 'image-gone') return imageOf(config, catalogue)?.endsAt;
  if (code !== 'type-retiring' && code !== 'type-retired') return undefined;
  return offerOf(serverTypeOf(config, catalogue), textOf(config, 'serverLocation'))?.endsAt;
}

/** Pools with the same finding share one entry. */
function groupsOf({ members, clusterFindings }: Evaluation): Group[] {
  const groups = new Map<string, Group>();
  for (const result of members) {
    for (const verdict of result.findings) {
      const key = `${verdict.code} ${messageOf(verdict)}`;
      const group = groups.get(key) ?? { verdict, results: [], endsAt: endOf(verdict, result.subject) };
      groups.set(key, { ...group, results: [...new Set([...group.results, result])] });
    }
  }
  return [...clusterFindings.map((verdict) => ({ verdict, results: [] })), ...groups.values()];
}

/** What fails now, then what may fail now, then what will fail by a date, then the rest. */
function urgencyOf({ verdict, endsAt }: Group): number {
  if (verdict.severity === 'error') return 0;
  return verdict.code === 'type-low-stock' ? 1 : (endsAt ?? Number.MAX_SAFE_INTEGER);
}

function describeEnd(endsAt: number, now: number): string {
  if (endsAt < now) return `Ended on ${formatDay(endsAt)}.`;
  return `${counted(Math.ceil((endsAt - now) / DAY), 'day')} left.`;
}

function scopeOf({ verdict, results, endsAt }: Group, { machines }: RunningCluster, now: number): string {
  if (!results.length) return 'The whole cluster.';
  const names = results.map(({ member }) => member.id);
  const nodes =
    machines?.filter(({ pool, isDeleting }) => names.includes(pool) && !isDeleting).length ??
    results.reduce((sum, { member }) => sum + runningSize(member.stored.pool ?? {}).least, 0);
  const pools = `${names.length === 1 ? 'Pool' : 'Pools'} ${names.join(', ')}: ${counted(nodes, 'node')}.`;
  // An old driver cannot find a deprecated image, whatever time that has left.
  const failsEarlier = verdict.severity === 'error' && endsAt !== undefined && endsAt >= now;
  return endsAt === undefined || failsEarlier ? pools : `${pools} ${describeEnd(endsAt, now)}`;
}

function fixesOf({ verdict: { code }, results }: Group): Fix[] {
  if (DRIVER_CODES.includes(code)) return [{ place: 'driver' }];
  if (!results.length) return [{ place: 'cluster' }];
  const fixes = results.map(({ member: { id, stored } }): Fix => {
    const { account } = stored;
    const isCredential = code === 'token-rejected' && account && 'credentialId' in account;
    return isCredential ? { place: 'credential', ...account } : { place: 'pool', pool: id };
  });
  return [...new Map(fixes.map((fix) => [JSON.stringify(fix), fix])).values()];
}

function answerOf(groups: Group[], isAllChecked: boolean): string {
  if (groups.some(({ verdict }) => verdict.severity === 'error'))
    return 'Not in every case: an error below stops a new node, or keeps it from joining.';
  if (!isAllChecked) return 'Not known: some checks could not be made.';
  return groups.length
    ? 'Probably, but there are warnings.'
    : "Yes, as far as can be told. Hetzner does not report an account's limit on servers.";
}

export function outlookOf(evaluation: Evaluation, cluster: RunningCluster, now: number): Outlook {
  const { mayEdit } = cluster;
  const groups = groupsOf(evaluation)
    // Rancher sends a member's request without the token, so Hetzner's refusal says nothing about it.
    .filter(({ verdict }) => mayEdit || verdict.code !== 'token-rejected')
    .sort((a, b) => urgencyOf(a) - urgencyOf(b));
  const { members } = evaluation;
  const judged = members.map(({ member }) => member.id);
  const unread = hetznerPoolsOf(cluster.spec).filter(({ name = '' }) => !judged.includes(name));
  const lacksLists = members.some((result) =>
    result.unchecked.some(({ reason }) => reason !== 'installation-unknown'),
  );
  return {
    answer: answerOf(groups, !lacksLists && !unread.length),
    concerns: groups.map((group) => ({
      code: group.verdict.code,
      severity: group.verdict.severity,
      message: messageOf(group.verdict),
      scope: scopeOf(group, cluster, now),
      fixes: mayEdit ? fixesOf(group) : [],
    })),
    unchecked: [
      ...describeUnchecked(members),
      ...unread.map(({ name }) => `Not checked, because its machine config cannot be read: pool ${name}.`),
    ],
  };
}
