import { isUnset, keysOf, type ByKey } from '../driver/config';
import type { Key } from '../driver/fields';
import type { ListName } from '../hetzner/catalogue';
import { valuesOf } from '../hetzner/references';
import type { Finding, Findings } from '../model/finding';
import type { ClusterSubject, PoolSubject, Subject } from './subject';

/** A part of the world without which a rule's silence about a field means nothing. */
export interface Need {
  field: Key;
  part: ListName | 'nodeDriver' | 'machines';
}

export interface Rule<Sight extends unknown[] = [Subject]> {
  check(...sight: Sight): Findings;
  needs?(...sight: Sight): Need[];
}

export type PoolRule = Rule<[PoolSubject, ClusterSubject]>;
export type ClusterRule = Pick<Rule<[ClusterSubject]>, 'check'>;

export function findingsBy<Sight extends unknown[]>(
  rules: readonly Pick<Rule<Sight>, 'check'>[],
  ...sight: Sight
): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules) for (const finding of rule.check(...sight)) findings.push(finding);
  return findings;
}

export function needsOf<Sight extends unknown[]>(rules: readonly Rule<Sight>[], ...sight: Sight): Need[] {
  const needs: Need[] = [];
  for (const rule of rules) if (rule.needs) needs.push(...rule.needs(...sight));
  return needs;
}

/** For a rule that looks a field's values up in a list. */
export function whereSet(lists: ByKey<ListName>): (subject: Subject) => Need[] {
  const needs = keysOf(lists).map((field) => ({ field, part: lists[field] as ListName }));
  return ({ config }) =>
    needs.filter(
      ({ field }) => !isUnset(config[field]) && (config[field] === true || valuesOf(config, field).length),
    );
}
