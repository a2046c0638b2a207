// What the Dashboard passes to an extension's entry script, as far as it is used.
import type { Ref } from 'vue';
import type { HostStore } from './store';

type LazyComponent = () => Promise<unknown>;

export interface Plugin {
  metadata: object;
  register(type: string, name: string, value: unknown): void;
  addPanel(where: string, when: object, panel: { component: LazyComponent }): void;
  addTab(where: string, when: object, tab: { name: string; label: string; component: LazyComponent }): void;
}

export interface Route {
  path: string;
  params: { resource?: string; namespace?: string; id?: string };
  query: Record<string, string | undefined>;
}

export interface Host {
  store: HostStore;
  app: { router: { currentRoute: Ref<Route> } };
}
