import type { Component, ComponentInternalInstance, ComponentOptions } from 'vue';
import type { ClusterSpec } from '../../../../core/cluster/spec';
import type { Config } from '../../../../core/driver/config';

// The Dashboard offers no interface for what this file does.

interface EditorData {
  machinePools?: unknown;
  initialMachinePoolsValues?: Record<string, Config>;
}

/** The component of the whole cluster page. It outlives the pool forms, which Edit as YAML takes away. */
export function editorAround(form: ComponentInternalInstance): ComponentInternalInstance {
  let ancestor = form.parent;
  while (ancestor && !(ancestor.data as EditorData).machinePools) ancestor = ancestor.parent;
  return ancestor ?? form;
}

/** The table that a cluster's page uses itself. A bundled copy would restyle every table of the Dashboard. */
export function sortableTableAround(tab: ComponentInternalInstance): Component {
  for (let ancestor = tab.parent; ancestor; ancestor = ancestor.parent) {
    const table = (ancestor.type as ComponentOptions).components?.SortableTable;
    if (table) return table;
  }
  throw new Error('This Dashboard has no table that the Hetzner extension knows.');
}

/**
 * What newer Dashboards take a config's edit to start from. They never move it on, so after a half-done save they
 * would drop an undo, and after someone else's edit they would report a conflict for ever.
 */
export function baselineOf(editor: ComponentInternalInstance, configId: string): Config | undefined {
  return (editor.data as EditorData).initialMachinePoolsValues?.[configId];
}

/** Opens the pool's tab that holds this content, if any, and returns all of it. Only newer Dashboards have a call for that. */
export function bringToFront(content: Element): Element {
  const panel = content.closest('[role=tabpanel]');
  panel?.closest('.side-tabs')?.querySelector<HTMLElement>(`a[aria-controls$="${panel.id}"]`)?.click();
  return panel ?? content;
}

export function showsYaml(editor: ComponentInternalInstance): boolean {
  return (editor.refs.cruresource as { showAsForm?: boolean } | undefined)?.showAsForm === false;
}

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

interface EditorMethods {
  /** Rebuilds `chartValues` from the page's add-on editors, just before saving and for Edit as YAML. */
  applyChartValues?: (rkeConfig: RkeConfig) => void;
}

/**
 * Has `complete` run each time the Dashboard has rebuilt the chart values, and returns the Dashboard's own step.
 * A save hook would not do: what it writes is missing from Edit as YAML.
 */
export function extendChartValues(
  editor: ComponentInternalInstance,
  complete: (rkeConfig: RkeConfig) => void,
): (rkeConfig: RkeConfig) => void {
  const methods = editor.proxy as EditorMethods;
  const rebuild = methods.applyChartValues;
  if (!rebuild)
    throw new Error('This Dashboard saves a cluster in a way that the Hetzner extension does not know.');
  methods.applyChartValues = (rkeConfig): void => {
    rebuild(rkeConfig);
    complete(rkeConfig);
  };
  return rebuild;
}
