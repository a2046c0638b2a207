import { defineAsyncComponent, defineComponent, h, shallowRef, type PropType, type VNode } from 'vue';
import { hetznerPoolsOf, type ClusterSpec } from '../../../../core/cluster/spec';
import type { Route } from './entry';

/** Set while Edit as YAML has taken the pool forms' place, which the address does not tell. */
export const yamlPage = shallowRef<{ hasSecret: boolean }>();

const DriverNotice = defineAsyncComponent(
  () => import(/* webpackChunkName: "driver-notice" */ '../components/DriverNotice.vue'),
);
const YamlNotice = defineAsyncComponent(
  () => import(/* webpackChunkName: "yaml-notice" */ '../components/YamlNotice.vue'),
);

/** Stands under the title of every provider's cluster page, so it fetches a notice only where one may apply. */
export const PageNotices = defineComponent({
  inheritAttrs: false,
  props: { resource: { type: Object as PropType<{ spec?: ClusterSpec }>, default: undefined } },
  render(): VNode | null {
    const { path, query } = (this as unknown as { $route: Route }).$route;
    const hasOurPools = hetznerPoolsOf(this.resource?.spec ?? {}).length > 0;
    if (yamlPage.value || (hasOurPools && query.as === 'yaml' && query.mode === 'edit'))
      return h(YamlNotice, yamlPage.value);
    const isOurs = path.endsWith('/create')
      ? /hetzner/i.test(query.type ?? 'hetzner')
      : hasOurPools && query.mode === 'edit';
    return isOurs ? h(DriverNotice) : null;
  },
});
