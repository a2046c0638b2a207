import { defineAsyncComponent, defineComponent, h, type PropType, type VNode } from 'vue';
import { configNameOf, hetznerPoolsOf } from '../../../../core/planning';
import type { Route } from './entry';
import { failedConfigs, openPage } from './page-state';
import type { ClusterResource } from './resources';

const DriverNotice = defineAsyncComponent(() => import('../components/DriverNotice.vue'));
const UnreadNotice = defineAsyncComponent(() => import('../components/UnreadNotice.vue'));
const YamlNotice = defineAsyncComponent(() => import('../components/YamlNotice.vue'));

function routeOf(component: object): Route {
  return (component as { $route: Route }).$route;
}

/** The form would get its code and Rancher's token only after the page is drawn. It reports a failure then. */
function prepareForm(): void {
  void Promise.allSettled([
    import(/* webpackChunkName: "machine-config" */ '../machine-config/hetzner.vue'),
    import(/* webpackChunkName: "machine-config" */ './hetzner').then(({ TRANSPORT }) => TRANSPORT.prepare()),
  ]);
}

/** Stands under the title of every provider's cluster page, so it fetches a notice only where one may apply. */
export const PageNotices = defineComponent({
  inheritAttrs: false,
  props: { resource: { type: Object as PropType<Partial<ClusterResource>>, default: undefined } },
  computed: {
    isEditor(): boolean {
      return hetznerPoolsOf(this.resource?.spec ?? {}).length > 0 && routeOf(this).query.mode === 'edit';
    },
    opensForm(): boolean {
      const { path, query } = routeOf(this);
      return this.isEditor || (path.endsWith('.cluster/create') && query.type === 'hetzner');
    },
  },
  watch: {
    opensForm: {
      handler(opens: boolean): void {
        if (opens) prepareForm();
      },
      immediate: true,
    },
  },
  render(): VNode | (VNode | null)[] | null {
    const { path, query } = routeOf(this);
    const pools = hetznerPoolsOf(this.resource?.spec ?? {});
    const { isEditor } = this;
    if (openPage.value?.showsYaml || (isEditor && query.as === 'yaml')) return h(YamlNotice);
    if (!(path.endsWith('/create') ? /hetzner/i.test(query.type ?? 'hetzner') : isEditor)) return null;

    // An open page reads them again itself. Without any config there is no form that could open it.
    const ids = pools.map((pool) => `${this.resource?.metadata?.namespace}/${configNameOf(pool)}`);
    const cause = !openPage.value && ids.map((id) => failedConfigs.get(id)).find(Boolean);
    return [h(DriverNotice), cause ? h(UnreadNotice, { cause, onRetry: () => location.reload() }) : null];
  },
});
