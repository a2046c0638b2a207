import { defineAsyncComponent, defineComponent, h, shallowRef, type PropType, type VNode } from 'vue';

interface Cluster {
  spec?: { rkeConfig?: { machinePools?: { machineConfigRef?: { kind?: string } }[] } };
}

interface Page {
  $route: { path: string; query: { type?: string; mode?: string; as?: string } };
}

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
  props: { resource: { type: Object as PropType<Cluster>, default: undefined } },
  render(): VNode | null {
    const { path, query } = (this as unknown as Page).$route;
    const pools = this.resource?.spec?.rkeConfig?.machinePools ?? [];
    const hasOurPools = pools.some(({ machineConfigRef }) => machineConfigRef?.kind === 'HetznerConfig');
    if (yamlPage.value || (hasOurPools && query.as === 'yaml' && query.mode === 'edit'))
      return h(YamlNotice, yamlPage.value);
    const isOurs = path.endsWith('/create')
      ? /hetzner/i.test(query.type ?? 'hetzner')
      : hasOurPools && query.mode === 'edit';
    return isOurs ? h(DriverNotice) : null;
  },
});
