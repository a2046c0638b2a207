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

/** The safe repairs of what is stored: a template, or a cluster and its pools. */
export class Repairer {
  private readonly subjects: Subject[];

  constructor(
    private readonly input: Input,
    private readonly rules: Rules,
  ) {
    this.subjects = input.members.map((member) => storedSubject(member, input, rules));
  }

  /** As in the forms, each repair must reach the driver and bring no new error. */
  ofMember(member: Member, isWanted: Consent): Repaired {
    const position = this.input.members.indexOf(member);
    const findingsOf = (config: Config, withCluster = false): Finding[] => {
      const subject = storedSubject({ ...member, config }, this.input, this.rules);
      const inspection = this.inspect(this.subjects.map((each, at) => (at === position ? subject : each)));
      return [...inspection.ofMember(subject), ...(withCluster ? inspection.ofCluster() : [])];
    };
    const dropped = this.subjects[position]?.droppedKeys ?? [];

    return repairSafely(member.config, findingsOf, (finding, changes, config) => {
      if (dropsFile(finding) || changes.some(({ key }) => dropped.includes(key))) return false;
      const known = withHidden(findingsOf(config, true));
      const after = findingsOf(withChanges(config, changes), true);
      return !after.some((each) => isNewError(each, known)) && isWanted(finding, changes, config);
    });
  }

  /** The findings that have a safe repair in the cluster's spec. */
  ofSpec(): Finding[] {
    const findings = this.inspect(this.subjects).ofCluster();
    return findings.filter(({ repair }) => repair?.isSafe && repair.specPatch);
  }

  private inspect(subjects: readonly Subject[]): Inspection {
    return new Inspection(subjects, this.input.cluster?.current, this.input, this.rules);
  }
}
