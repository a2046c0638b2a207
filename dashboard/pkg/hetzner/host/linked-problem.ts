import { getCurrentInstance, watchPostEffect, type Ref } from 'vue';
import type { Problem } from '../../../../core/forms';
import { bringToFront, pointAt } from './adapter/layout';
import type { Route } from './entry';

const PROBLEM = 'hetzner-problem';
const POOL = 'hetzner-pool';

/** Opens a cluster's editor at one problem. One about the whole cluster has no pool. */
export function queryFor(code: string, pool?: string): Route['query'] {
  return { mode: 'edit', [PROBLEM]: code, [POOL]: pool };
}

/** At the other end of such a link: shows the problem as soon as this part of the editor has found it too. */
export function useLinkedProblem(
  root: Ref<Element | undefined>,
  problems: () => Problem[],
  pool?: string,
): void {
  const { query } = (getCurrentInstance()?.proxy as unknown as { $route: Route }).$route;
  const wanted = query[PROBLEM];
  if (!wanted || (query[POOL] || undefined) !== pool) return;

  const stop = watchPostEffect(() => {
    const part = root.value;
    if (!part || !problems().some(({ code }) => code === wanted)) return;
    stop();
    const panel = bringToFront(part);
    requestAnimationFrame(() => {
      const problem = panel.querySelector<HTMLElement>(`[data-problem="${wanted}"]`);
      if (problem) pointAt(problem);
    });
  });
}
