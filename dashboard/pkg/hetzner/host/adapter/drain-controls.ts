import type { ComponentInternalInstance, VNode } from 'vue';

interface DrainControl {
  enabled: boolean;
  update(): void;
}

function controlsIn({ component, children }: VNode): DrainControl[] {
  if (component && 'deleteEmptyDirData' in component.data)
    return [component.proxy as unknown as DrainControl];
  const below = component ? [component.subTree] : Array.isArray(children) ? children : [];
  return below.flatMap((child) => (child && typeof child === 'object' ? controlsIn(child as VNode) : []));
}

/** The controls under Update Strategy read the cluster only once, so those that are drawn already have to be told. */
export function showDraining(editor: ComponentInternalInstance): void {
  for (const control of controlsIn(editor.subTree)) {
    control.enabled = true;
    control.update();
  }
}
