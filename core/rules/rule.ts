import { keysOf, type ByKey } from '../driver/config';
import type { Key } from '../driver/fields';
import type { ListName } from '../hetzner/catalogue';
import { valuesOf } from '../hetzner/references';
import type { Findings } from '../model/finding';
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

/** For a rule that looks a field's values up in a list. */
export function whereSet(lists: ByKey<ListName>): (subject: Subject) => Need[] {
  const needs = keysOf(lists).map((field) => ({ field, part: lists[field] as ListName }));
  return ({ config }) =>
    needs.filter(({ field }) => config[field] === true || valuesOf(config, field).length);
}
