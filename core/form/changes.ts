import { visibly } from '../checks/references';
import type { Subject } from '../checks/subject';
import { isUnset, itemsOf, type Config } from '../driver/config';
import type { Key } from '../driver/fields';
import { titleOf } from '../driver/titles';
import { isMultiline } from '../edit/typing';
import type { MemberResult } from '../evaluation/evaluate';
import { referenceOf } from '../hetzner/references';
import { maskTokens } from '../tokens';
import { specOf } from './layout';
import type { Change, ReplacementView } from './view';

function describeValue(subject: Subject, config: Config, key: Key): string {
  const value = config[key];
  if (subject.driver.schema[key]?.type === 'boolean') return value ? 'on' : 'off';
  if (isUnset(value)) return 'none';
  // Both may hold secrets.
  if (key === 'apiToken' || isMultiline(key)) return `${String(value).length} characters`;
  // A location, type or image is as good as its name, and shorter than its entry in a list.
  const spec = referenceOf(key) && specOf(key);
  const describe = (item: string): string =>
    spec?.choices?.resolve(subject, item)?.label ?? (visibly(item) || '""');
  return itemsOf(value).map(String).map(describe).join(', ');
}

export function describeChanges(
  subject: Subject,
  keys: readonly Key[],
  configs: [before: Config, after: Config],
  tokens: readonly string[],
): Change[] {
  return keys.map((key) => ({
    key,
    label: titleOf(key, subject.engine),
    detail: maskTokens(configs.map((config) => describeValue(subject, config, key)).join(' → '), tokens),
  }));
}

export function describeReplacement(
  result: MemberResult,
  tokens: readonly string[],
): ReplacementView | undefined {
  const { replacement, subject, member, config, findings } = result;
  if (!replacement || !subject.replacing) return undefined;
  const errors = findings.filter(({ severity, blocks }) => severity === 'error' && !blocks);
  const remaining = errors.map(({ cause }) => cause).join(' ');
  return {
    ...subject.replacing,
    changes: describeChanges(subject, replacement.keys, [member.config, config], tokens),
    warning: errors.length ? `The new nodes will still fail. ${remaining}` : undefined,
  };
}
