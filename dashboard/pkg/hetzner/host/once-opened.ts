import { onBeforeUnmount, onMounted, type Ref } from 'vue';

/**
 * The Dashboard mounts every tab with the page. This calls back as soon as the tab around `content` is marked as open,
 * so a request can travel while the Dashboard goes over its machines, which it does before the tab has a size.
 */
export function onceOpened(content: Ref<HTMLElement | undefined>, callback: () => void): void {
  let observer: MutationObserver | undefined;
  onMounted(() => {
    const panel = content.value?.closest('[role=tabpanel]');
    const isOpen = (): boolean => panel?.getAttribute('aria-hidden') !== 'true';
    if (!panel || isOpen()) return callback();
    observer = new MutationObserver(() => {
      if (!isOpen()) return;
      observer?.disconnect();
      callback();
    });
    observer.observe(panel, { attributeFilter: ['aria-hidden'] });
  });
  onBeforeUnmount(() => observer?.disconnect());
}
