import { counted } from '../words';
import type { NodeCount } from './size';

function countNodes({ least, most }: NodeCount): string | undefined {
  if (most === 0) return undefined;
  if (least < most) return `${least ? `${least} to` : 'up to'} ${counted(most, 'node')}`;
  return counted(most, 'node');
}

function summarize(count: NodeCount): string {
  const nodes = countNodes(count);
  if (!nodes) return 'The pool has no nodes to replace. These changes apply to new ones.';
  if (count.least < count.most)
    return `Saving replaces every node of this autoscaled pool: ${nodes}, oldest first.`;
  return count.most === 1
    ? "Saving replaces this pool's only node."
    : `Saving replaces all ${nodes} of this pool, oldest first.`;
}

export interface Replacing {
  /** Such as "3 nodes". Undefined for none. */
  nodes?: string;
  summary: string;
}

/** What a change of a pool's config does to the nodes that it has. */
export function describeReplacing(count: NodeCount): Replacing {
  return { nodes: countNodes(count), summary: summarize(count) };
}
