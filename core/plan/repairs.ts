import { isSameData, isUnset, keysOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Cluster } from '../model/cluster';
import type { Finding } from '../model/finding';
import type { Template } from '../model/template';
import type { World } from '../model/world';
import { EMPTY_DRAFT, withEdits } from './draft';
import { plan } from './index';
import type { Outcome } from './plan';
import { isBetter, type Trial } from './trial';

export interface Repaired {
  config: Config;
  changes: SafeChange[];
}

export interface SafeChange {
  key: Key;
  from: unknown;
  to: unknown;
  finding: Finding;
}

/** Is asked about one safe repair, with what it changes and a way to try it out. */
export type Choose = (finding: Finding, changes: SafeChange[], helps: () => boolean) => boolean;

function changesOf(config: Config, finding: Finding): SafeChange[] {
  const patch = finding.repair?.isSafe ? finding.repair.patch : {};
  return keysOf(patch)
    .filter((key) => !isSameData(config[key], patch[key]) && (key in config || !isUnset(patch[key])))
    .map((key) => ({ key, from: config[key], to: patch[key], finding }));
}

/**
 * Makes the repairs of a template or pool that need no decision. One at a time, because each patch is worked out from
 * the config as it then stands.
 */
export function repairSafely(stored: Template | Cluster, id: string, world: World, choose: Choose): Repaired {
  const trialOf = (changes: readonly SafeChange[]): Trial & { outcome: Outcome } => {
    const entries = Object.fromEntries(changes.map(({ key, to }) => [key, { exact: to }]));
    const draft = withEdits(EMPTY_DRAFT, id, { entries, copiedLabels: [] });
    const { outcomes, findings } = plan<Template | Cluster>(stored, draft, world);
    const outcome = outcomes.find(({ member }) => member.id === id) as Outcome;
    return { outcome, subject: outcome.subject, findings: findings.filter(({ place = id }) => place === id) };
  };

  const changes: SafeChange[] = [];
  for (;;) {
    const before = trialOf(changes);
    const { config, findings, subject } = before.outcome;
    const helps = (next: SafeChange[]): boolean =>
      !next.some(({ key }) => subject.droppedKeys?.includes(key)) &&
      isBetter(trialOf([...changes, ...next]), before);
    const chosen = findings
      .map((finding) => changesOf(config, finding))
      .find((next) => next[0] && choose(next[0].finding, next, () => helps(next)));
    if (!chosen) return { config, changes };
    changes.push(...chosen);
  }
}
