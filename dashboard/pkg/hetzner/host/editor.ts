import type { ComponentInternalInstance } from 'vue';
import type { ClusterSpec } from '../../../../core/cluster/spec';
import type { Config } from '../../../../core/driver/config';

// The Dashboard offers no interface for what this file reads.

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

/**
 * What newer Dashboards take a config's edit to start from. They never move it on, so after a half-done save they
 * would drop an undo, and after someone else's edit they would report a conflict for ever.
 */
export function baselineOf(editor: ComponentInternalInstance, configId: string): Config | undefined {
  return (editor.data as EditorData).initialMachinePoolsValues?.[configId];
}

export function showsYaml(editor: ComponentInternalInstance): boolean {
  return (editor.refs.cruresource as { showAsForm?: boolean } | undefined)?.showAsForm === false;
}

type RkeConfig = NonNullable<ClusterSpec['rkeConfig']>;

interface EditorMethods {
  /** Rebuilds `chartValues` from the page's add-on editors, just before saving and for Edit as YAML. */
  applyChartValues?(rkeConfig: RkeConfig): void;
}

/** The cluster's own copy is out of date until then. */
export function chartValuesOf(editor: ComponentInternalInstance): RkeConfig['chartValues'] {
  const rebuilt: RkeConfig = {};
  (editor.proxy as EditorMethods).applyChartValues?.(rebuilt);
  return rebuilt.chartValues;
}
