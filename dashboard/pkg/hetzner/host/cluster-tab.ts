import { hetznerPoolsOf, type ClusterSpec } from '../../../../core/planning';
import type { Host, Plugin } from './entry';
import { CLUSTER } from './types';

/** Adds the Hetzner tab to the page of a cluster that has a Hetzner pool. */
export function addClusterTab(plugin: Plugin, { store, app }: Host): void {
  const tab = {
    name: 'hetzner',
    label: 'Hetzner',
    showHeader: false,
    component: () => import(/* webpackChunkName: "cluster-tab" */ '../components/tab/ClusterTab.vue'),
  };
  // A condition sees only the route, so a getter names the type for our clusters alone.
  const when = (isWanted: () => boolean): object => ({
    mode: ['detail'],
    get resource(): string[] {
      const { params, query } = app.router.currentRoute.value;
      const { namespace, id } = params;
      // The Dashboard counts a clone's form as a detail page.
      if ((query.mode ?? 'view') !== 'view') return ['none'];
      const cluster = store.getters['management/byId'](CLUSTER, `${namespace}/${id}`) as {
        spec?: ClusterSpec;
      };
      return [isWanted() && hetznerPoolsOf(cluster?.spec ?? {}).length ? CLUSTER : 'none'];
    },
  });

  // From 2.14 the older place repeats in a drawer. Those Dashboards give themselves away by asking for the newer first.
  let hasNewerPlace = false;
  plugin.addTab(
    'resource-detail-page',
    when(() => (hasNewerPlace = true)),
    tab,
  );
  plugin.addTab(
    'tab',
    when(() => !hasNewerPlace),
    tab,
  );
}
