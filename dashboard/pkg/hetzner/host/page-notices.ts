import { defineAsyncComponent, defineComponent, h, type PropType, type VNode } from 'vue';

interface Cluster {
  spec?: { rkeConfig?: { machinePools?: { machineConfigRef?: { kind?: string } }[] } };
}

interface Page {
  $route: { query: { type?: string; mode?: string; as?: string } };
}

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
    const { type, mode, as } = (this as unknown as Page).$route.query;
    const pools = this.resource?.spec?.rkeConfig?.machinePools ?? [];
    const hasOurPools = pools.some(({ machineConfigRef }) => machineConfigRef?.kind === 'HetznerConfig');
    if (as === 'yaml') return hasOurPools || type === 'hetzner' ? h(YamlNotice) : null;
    return mode !== 'edit' && /hetzner/i.test(type ?? 'hetzner') ? h(DriverNotice) : null;
  },
});
