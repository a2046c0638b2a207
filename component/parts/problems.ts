import type { FormSession } from '../../core/form/session';
import type { ShownProblem } from '../../core/form/view';
import { defineComponent, type ComponentClass } from '../host/ember';
import template from './problems.hbs';

export function defineProblems(): ComponentClass {
  return defineComponent(template, {
    classNames: ['hetzner-problems'],
    actions: {
      repair(this: { session: FormSession }, problem: ShownProblem): void {
        this.session.repair(problem);
      },
    },
  });
}
