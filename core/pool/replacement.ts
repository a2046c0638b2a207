import type { Subject } from '../checks/problem';
import { isUnset, type Config } from '../driver/config';
import { LAYOUT } from '../form/layout';
import type { MachinePool } from './cluster';
import { quantityOf } from './size';

const SPECS = LAYOUT.flatMap(({ controls }) => controls);

/** Their stored values are as good as their names, and shorter than their entries in a list. */
const SELF_EXPLANATORY = ['serverLocation', 'serverType', 'image', 'imageArch'];

export interface Change {
  key: string;
  label: string;
  /** Such as "cx23 → cx33". */
  detail: string;
}

/** What saving an edited pool will do. */
export interface Replacement {
  nodes: number;
  summary: string;
  changes: Change[];
}

function describeValue(subject: Subject, config: Config, key: string): string {
  const value = config[key];
  if (subject.driver.schema[key]?.type === 'boolean') return value ? 'on' : 'off';
  if (isUnset(value)) return 'none';
  // Both may hold secrets.
  if (key === 'apiToken' || /userData$/i.test(key)) return `${String(value).length} characters`;
  const choices = SELF_EXPLANATORY.includes(key)
    ? undefined
    : SPECS.find((spec) => spec.key === key)?.choices;
  return [value]
    .flat()
    .map((item) => choices?.resolve(subject, String(item))?.label ?? String(item))
    .join(', ');
}

function summarize(nodes: number): string {
  if (nodes === 0) return 'The pool has no nodes to replace. These changes apply to new ones.';
  return nodes === 1
    ? "Saving replaces this pool's only node."
    : `Saving replaces all ${nodes} nodes of this pool, oldest first.`;
}

/** Rancher names a pool's machine template after a hash of its config, so any change replaces every node. */
export function replacementOf(
  subject: Subject,
  changedKeys: readonly string[],
  pools: { stored: MachinePool; current: MachinePool },
): Replacement | undefined {
  const { stored, config } = subject;
  if (!stored || !changedKeys.length) return undefined;
  // Nodes that the same edit scales away are removed rather than replaced.
  const nodes = Math.min(quantityOf(pools.stored), quantityOf(pools.current));
  const changes = changedKeys.map((key) => ({
    key,
    label: SPECS.find((spec) => spec.key === key)?.label ?? key,
    detail: [stored, config].map((of) => describeValue(subject, of, key)).join(' → '),
  }));
  return { nodes, summary: summarize(nodes), changes };
}
