import type { TemplateSession } from '../../core/forms';
import type { Repair } from '../../core/planning';
import { defineComponent, type ComponentClass } from '../host/ember';
import template from './problems.hbs';

export function defineProblems(): ComponentClass {
  return defineComponent(template, {
    classNames: ['hetzner-problems'],
    actions: {
      repair(this: { session: TemplateSession }, repair: Repair): void {
        this.session.repair(repair);
      },
    },
  });
}
