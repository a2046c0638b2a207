import { getCurrentInstance, watchPostEffect, type Ref } from 'vue';
import type { Problem } from '../../../../core/form/view';
import { bringToFront } from './editor';
import type { Route } from './entry';

const PROBLEM = 'hetzner-problem';
const POOL = 'hetzner-pool';

/** Opens a cluster's editor at one problem. One about the whole cluster has no pool. */
export function queryFor(code: string, pool?: string): Route['query'] {
  return { mode: 'edit', [PROBLEM]: code, [POOL]: pool };
}

/** Parts above it may still be loading, so it is kept in the middle for as long as it has the focus. */
function pointAt(problem: HTMLElement): void {
  // scrollIntoView would also push the Dashboard's header out of the window.
  const observer = new ResizeObserver(() =>
    problem.closest('main')?.scrollBy({ top: problem.getBoundingClientRect().top - innerHeight / 2 }),
  );
  observer.observe(problem.closest('.cru__content') ?? problem);
  problem.addEventListener('blur', () => observer.disconnect(), { once: true });
  problem.tabIndex = -1;
  problem.focus({ preventScroll: true });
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
