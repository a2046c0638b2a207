import { onBeforeUnmount, shallowRef, type Ref } from 'vue';
import { Survey, type SurveyView } from '../../../../core/forms';
import { onceOpened } from './adapter/layout';
import { TRANSPORT } from './hetzner';
import type { ClusterResource } from './resources';
import { loadDetails, sightingOf } from './running-cluster';
import { useHostStore } from './store';

interface Surveying {
  /** Undefined until the tab has been opened. */
  view: Ref<SurveyView | undefined>;
  isRefreshing: Ref<boolean>;
  refresh(): Promise<void>;
}

/** Surveys the cluster when `root` is first shown, and again only on request. */
export function useSurvey(cluster: () => ClusterResource, root: Ref<HTMLElement | undefined>): Surveying {
  const store = useHostStore();
  const view = shallowRef<SurveyView>();
  const isRefreshing = shallowRef(false);
  let survey: Survey | undefined;
  let frame: number | undefined;
  let isGone = false;

  function publish(): void {
    frame = undefined;
    const next = survey?.view;
    // The last survey stays on show until the next is whole, so that the page does not jump.
    if (isRefreshing.value && next?.isLoading) return;
    view.value = next;
    isRefreshing.value = false;
  }

  async function start(force: boolean): Promise<void> {
    const sighting = await sightingOf(store, cluster(), force);
    if (isGone) return;
    survey?.close();
    // Lists arrive in bursts, and each would redraw the page.
    const onChange = (): void => void (frame ??= requestAnimationFrame(publish));
    const started = new Survey(sighting, TRANSPORT, onChange);
    survey = started;
    void loadDetails(store, cluster()).then((details) => started.complete(details));
    publish();
  }

  async function refresh(): Promise<void> {
    if (isRefreshing.value) return;
    isRefreshing.value = true;
    survey?.close();
    survey = undefined;
    cancelAnimationFrame(frame ?? 0);
    frame = undefined;
    await start(true);
  }

  onceOpened(root, () => void start(false));
  onBeforeUnmount(() => {
    isGone = true;
    survey?.close();
  });
  return { view, isRefreshing, refresh };
}
