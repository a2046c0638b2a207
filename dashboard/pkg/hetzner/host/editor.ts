import type { ComponentInternalInstance } from 'vue';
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
