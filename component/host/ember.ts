/** The members of Ember's component class that the form uses. */
export interface Component {
  element: HTMLElement;
  isDestroying: boolean;
  /** Valid only while the overriding method runs synchronously. */
  _super(...parameters: unknown[]): unknown;
  set(key: string, value: unknown): void;
  setProperties(values: object): void;
}

export interface Mixin {
  readonly mixins: unknown;
}

export interface ComponentClass {
  extend(...definitions: object[]): ComponentClass;
}

export interface Owner {
  hasRegistration(name: string): boolean;
  register(name: string, component: ComponentClass): void;
}

interface EmberGlobal {
  Component: ComponentClass;
  HTMLBars: { compile(source: string): unknown };
  getOwner(component: Component): Owner;
  get(object: object, path: string): unknown;
  set(object: object, path: string, value: unknown): void;
  setProperties(object: object, values: object): void;
  run: {
    join(task: () => void): void;
    once(target: object, method: string): void;
    throttle(target: object, method: string, milliseconds: number, immediate: boolean): void;
    later(task: () => void, milliseconds: number): void;
  };
}

/** The host's own Ember. Its modules cannot be imported, and their versions differ. */
export const Ember = (window as unknown as { Ember: EmberGlobal }).Ember;

/** The host compiles the template, because a precompiled one fits only one Ember release. */
export function defineComponent(template: string, members: object, ...mixins: Mixin[]): ComponentClass {
  return Ember.Component.extend(...mixins, { ...members, layout: Ember.HTMLBars.compile(template) });
}
