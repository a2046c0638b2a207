import { getCurrentInstance, onBeforeUnmount, onUnmounted, type ComponentInternalInstance } from 'vue';
import { editorAround } from './adapter/editor';
import { ClusterPage, type PoolProps } from './cluster-page';
import { openPage } from './page-state';
import { useHostStore } from './store';

/** Pool forms come and go: older Dashboards mount them afresh when an earlier pool is removed. */
const pages = new WeakMap<ComponentInternalInstance, ClusterPage>();

/** Joins a pool's form to its cluster's page, which the first form opens. */
export function useClusterPage(props: PoolProps): ClusterPage {
  const form = getCurrentInstance() as ComponentInternalInstance;
  const editor = editorAround(form);
  const owner = editor ?? form;
  const known = pages.get(owner);
  const page = known ?? new ClusterPage(props, useHostStore(), editor);
  if (!known) {
    pages.set(owner, page);
    onUnmounted(() => {
      page.close();
      openPage.value = undefined;
    }, owner);
  }

  page.forms.push(props);
  page.open.value?.saving.leaveYaml();
  openPage.value = { showsYaml: false };
  onBeforeUnmount(() => {
    page.forms.splice(page.forms.indexOf(props), 1);
    openPage.value = { showsYaml: page.editor.showsYaml };
  });
  return page;
}
