import { defineAsyncComponent, defineComponent, h, type PropType, type VNode } from 'vue';
import { hetznerPoolsOf, type ClusterSpec } from '../../../../core/cluster/spec';
import type { Route } from './entry';
import { CLUSTER } from './types';
import { yamlPage } from './yaml-page';

const DriverNotice = defineAsyncComponent(
  () => import(/* webpackChunkName: "prelude" */ '../components/DriverNotice.vue'),
);
const YamlNotice = defineAsyncComponent(
  () => import(/* webpackChunkName: "yaml-notice" */ '../components/YamlNotice.vue'),
);

/** The Dashboard would fetch the form's code only once it has drawn the rest of the page. */
const HeadStart = defineAsyncComponent(async () => {
  const lists = import(/* webpackChunkName: "prelude" */ './early-lists');
  // A failure shows when the Dashboard asks for it itself.
  import(/* webpackChunkName: "machine-config" */ '../machine-config/hetzner.vue').catch(() => undefined);
  return (await lists).EarlyLists;
});

/** Stands under the title of every provider's cluster page, so it fetches a notice only where one may apply. */
export const PageNotices = defineComponent({
  inheritAttrs: false,
  props: { resource: { type: Object as PropType<{ spec?: ClusterSpec }>, default: undefined } },
  render(): VNode | (VNode | null)[] | null {
    const { path, params, query } = (this as unknown as { $route: Route }).$route;
    const hasOurPools = hetznerPoolsOf(this.resource?.spec ?? {}).length > 0;
    if (yamlPage.value || (hasOurPools && query.as === 'yaml' && query.mode === 'edit'))
      return h(YamlNotice, yamlPage.value);
    const isNew = path.endsWith('/create');
    const isOurs = isNew ? /hetzner/i.test(query.type ?? 'hetzner') : hasOurPools && query.mode === 'edit';
    if (!isOurs) return null;
    const hasPoolForm = params.resource === CLUSTER && (!isNew || query.type === 'hetzner');
    const credentialId = this.resource?.spec?.cloudCredentialSecretName;
    return [h(DriverNotice), hasPoolForm ? h(HeadStart, { isNew, credentialId }) : null];
  },
});
