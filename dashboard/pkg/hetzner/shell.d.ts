// The shell ships its controls as source, most of it untyped JavaScript.
declare module '@components/*' {
  const component: import('vue').DefineComponent<Record<string, unknown>>;
  export default component;
}

declare module '@shell/components/*' {
  const component: import('vue').DefineComponent<Record<string, unknown>>;
  export default component;
}

declare module '@shell/utils/kube' {
  export function normalizeName(name?: string): string;
}

declare module '@rancher/auto-import' {
  export function importTypes(plugin: object): void;
}

declare module '@icon' {
  const url: string;
  export default url;
}

declare const EXTENSION_VERSION: string;
