import { getCurrentInstance, onBeforeUnmount, onUnmounted, type ComponentInternalInstance } from 'vue';
import { ClusterPage } from './cluster-page';
import { editorAround, showsYaml } from './editor';
import type { PoolProps } from './pools';
import { useHostStore } from './store';
import { yamlPage } from './yaml-page';

/** Pool forms come and go: older Dashboards mount them afresh when an earlier pool is removed. */
const pages = new WeakMap<ComponentInternalInstance, ClusterPage>();

/** Joins a pool's form to its cluster's page, which the first form opens. */
export function useClusterPage(props: PoolProps): ClusterPage {
  const editor = editorAround(getCurrentInstance() as ComponentInternalInstance);
  const known = pages.get(editor);
  const page = known ?? new ClusterPage(props, useHostStore(), editor);
  if (!known) {
    pages.set(editor, page);
    onUnmounted(() => {
      page.close();
      yamlPage.value = undefined;
    }, editor);
  }

  page.forms.push(props);
  yamlPage.value = undefined;
  onBeforeUnmount(() => {
    page.forms.splice(page.forms.indexOf(props), 1);
    yamlPage.value = showsYaml(editor) ? { hasSecret: page.view?.token !== undefined } : undefined;
  });
  return page;
}
