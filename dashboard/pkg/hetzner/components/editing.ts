import type { Problem } from '../../../../core/checks/problem';

/** What every control of one pool's form needs. */
export interface Editing {
  /** The Dashboard's `create`, `edit` or `view`. */
  mode: string;
  /** In view mode, and while the cluster is being saved. */
  disabled: boolean;
  edit(key: string, value: string | string[] | boolean): void;
  repair(problem: Problem): void;
}
