import { defineAsyncComponent, defineComponent, h, type PropType, type VNode } from 'vue';
import { configNameOf, hetznerPoolsOf } from '../../../../core/planning';
import type { Route } from './entry';
import { failedConfigs, openPage } from './page-state';
import type { ClusterResource } from './resources';

const DriverNotice = defineAsyncComponent(() => import('../components/DriverNotice.vue'));
const UnreadNotice = defineAsyncComponent(() => import('../components/UnreadNotice.vue'));
const YamlNotice = defineAsyncComponent(() => import('../components/YamlNotice.vue'));

/** Stands under the title of every provider's cluster page, so it fetches a notice only where one may apply. */
export const PageNotices = defineComponent({
  inheritAttrs: false,
  props: { resource: { type: Object as PropType<Partial<ClusterResource>>, default: undefined } },
  render(): VNode | (VNode | null)[] | null {
    const { path, query } = (this as unknown as { $route: Route }).$route;
    const pools = hetznerPoolsOf(this.resource?.spec ?? {});
    const isEditor = pools.length > 0 && query.mode === 'edit';
    if (openPage.value?.showsYaml || (isEditor && query.as === 'yaml')) return h(YamlNotice);
    if (!(path.endsWith('/create') ? /hetzner/i.test(query.type ?? 'hetzner') : isEditor)) return null;

    // The Dashboard would fetch the form's code only after drawing the rest of the page. It reports a failure then.
    if (isEditor || query.type === 'hetzner')
      import(/* webpackChunkName: "machine-config" */ '../machine-config/hetzner.vue').catch(() => undefined);

    // An open page reads them again itself. Without any config there is no form that could open it.
    const ids = pools.map((pool) => `${this.resource?.metadata?.namespace}/${configNameOf(pool)}`);
    const cause = !openPage.value && ids.map((id) => failedConfigs.get(id)).find(Boolean);
    return [h(DriverNotice), cause ? h(UnreadNotice, { cause, onRetry: () => location.reload() }) : null];
  },
});
