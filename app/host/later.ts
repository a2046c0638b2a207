import type Component from '@ember/component';
import { next } from '@ember/runloop';

/** Runs in the next run loop, unless the component has gone by then. */
export function soon(component: Component, work: () => void): void {
  next(null, () => {
    if (!component.isDestroying) work();
  });
}

/** Rancher looks in the whole document, not in the component. */
export function focusFirstInput(component: Component): void {
  soon(component, () => document.querySelector('input')?.focus());
}
