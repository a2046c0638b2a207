import { inject } from '@ember/service';

/** Injections for `extend`. The class that receives them declares their types. */
export function services(...names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, inject()]));
}
