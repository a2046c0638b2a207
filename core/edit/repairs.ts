import type { Finding } from '../checks/finding';
import type { Rules, Subject } from '../checks/subject';
import { isSameData, isUnset, keysOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { isNewError, withHidden } from '../evaluation/blame';
import type { Input } from '../evaluation/input';
import { Inspection, storedSubject } from '../evaluation/subjects';
import type { Member } from './member';

export interface Change {
  key: Key;
  from: unknown;
  to: unknown;
  finding: Finding;
}

export interface Repaired {
  config: Config;
  changes: Change[];
}

/** Is asked about one safe repair, with the changes that it would make to the config as it then stands. */
type Consent = (finding: Finding, changes: Change[], config: Config) => boolean;

function changesOf(config: Config, finding: Finding): Change[] {
  const patch = finding.repair?.isSafe ? finding.repair.patch : {};
  return keysOf(patch)
    .filter((key) => !isSameData(config[key], patch[key]) && (key in config || !isUnset(patch[key])))
    .map((key) => ({ key, from: config[key], to: patch[key], finding }));
}

function withChanges(config: Config, changes: readonly Change[]): Config {
  return { ...config, ...Object.fromEntries(changes.map(({ key, to }) => [key, to])) };
}

/**
 * Makes the repairs that need no decision. One at a time, because each patch is worked out from the config as it
 * then stands.
 */
export function repairSafely(
  start: Config,
  findingsOf: (config: Config) => Finding[],
  isWanted: Consent = () => true,
): Repaired {
  const changes: Change[] = [];
  for (let config = start; ;) {
    const finding = findingsOf(config).find((each) => {
      const next = changesOf(config, each);
      return next.length > 0 && isWanted(each, next, config);
    });
    if (!finding) return { config, changes };
    const next = changesOf(config, finding);
    changes.push(...next);
    config = withChanges(config, next);
  }
}

/** These take a file's path away. A copy for a pool has to, but the original may work, or need the file's content. */
function dropsFile({ code, severity }: Finding): boolean {
  const isPathOnly = code === 'user-data-path' && severity === 'warning';
  return isPathOnly || code === 'user-data-conflict' || code === 'key-path';
}

function inspect(input: Input, rules: Rules, member?: Member, config?: Config): [Inspection, Subject?] {
  const subjects = input.members.map((each) =>
    storedSubject(each === member && config ? { ...each, config } : each, input, rules),
  );
  const inspection = new Inspection(subjects, input.cluster?.current, input, rules);
  return [inspection, member && subjects[input.members.indexOf(member)]];
}

/** The safe repairs of a stored template or pool. As in the forms, each must reach the driver and bring no new error. */
export function repairStored(member: Member, input: Input, rules: Rules, isWanted: Consent): Repaired {
  const { droppedKeys = [] } = storedSubject(member, input, rules);
  const findingsOf = (config: Config): Finding[] => {
    const [inspection, subject] = inspect(input, rules, member, config);
    return [...inspection.ofMember(subject as Subject), ...inspection.ofCluster()];
  };
  return repairSafely(member.config, findingsOf, (finding, changes, config) => {
    if (dropsFile(finding) || changes.some(({ key }) => droppedKeys.includes(key))) return false;
    const known = withHidden(findingsOf(config));
    const after = findingsOf(withChanges(config, changes));
    return !after.some((each) => isNewError(each, known)) && isWanted(finding, changes, config);
  });
}

/** The findings of a cluster that have a safe repair in its spec. */
export function repairableInSpec(input: Input, rules: Rules): Finding[] {
  const [inspection] = inspect(input, rules);
  return inspection.ofCluster().filter(({ repair }) => repair?.isSafe && repair.specPatch);
}
