import type { Key } from '../../../../core/facts';
import type { Problem } from '../../../../core/forms';
import type { Typed } from '../../../../core/planning';

/** What every control of one pool's form needs. */
export interface Editing {
  /** The Dashboard's `create`, `edit` or `view`. */
  mode: string;
  /** In view mode, and while the cluster is being saved. */
  disabled: boolean;
  edit(key: Key, value: Typed): void;
  repair(problem: Problem): void;
}

/** Enter in an input would press the page's first button, which opens Cluster Appearance. */
export function keepEnterInside(event: KeyboardEvent): void {
  if (event.target instanceof HTMLInputElement) event.preventDefault();
}

/** The Dashboard cancels every Enter that reaches the cluster's form, even on a button. */
export function letEnterPress(event: KeyboardEvent): void {
  if ((event.target as Element).matches('button, summary, a')) event.stopPropagation();
}
