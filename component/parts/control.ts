import type { Control, TemplateSession } from '../../core/forms';
import { cleanRows } from '../../core/planning';
import { defineComponent, Ember, type Component, type ComponentClass } from '../host/ember';
import template from './control.hbs';

interface ControlPart extends Component {
  control: Control;
  session: TemplateSession;
  editList(change: (entries: string[]) => void): void;
  focusLast(selector: string): void;
}

export function defineControl(): ComponentClass {
  const members: ThisType<ControlPart> = {
    classNames: ['hetzner-field'],
    classNameBindings: ['control.wide:hetzner-wide'],

    editList(change: (entries: string[]) => void): void {
      const entries = [...(this.control as { value: string[] }).value];
      change(entries);
      this.session.edit(this.control.key, entries);
    },

    focusLast(selector: string): void {
      const { element } = this;
      Ember.run.later(() => [...element.querySelectorAll<HTMLElement>(selector)].pop()?.focus(), 0);
    },

    actions: {
      edit(this: ControlPart, value: string | boolean): void {
        this.session.edit(this.control.key, value);
      },
      add(this: ControlPart, value: string): void {
        this.editList((entries) => entries.push(value));
      },
      addRow(this: ControlPart): void {
        this.editList((entries) => entries.push(''));
        this.focusLast('input');
      },
      editRow(this: ControlPart, index: number, event: Event): void {
        const { value } = event.target as HTMLInputElement;
        this.editList((entries) => entries.splice(index, 1, value));
      },
      /** An input would join pasted lines into one. */
      pasteRows(this: ControlPart, index: number, event: ClipboardEvent): void {
        const lines = cleanRows([event.clipboardData?.getData('text') ?? '']);
        if (lines.length < 2) return;
        event.preventDefault();
        this.editList((entries) =>
          entries.splice(index, 1, ...cleanRows(entries.slice(index, index + 1)), ...lines),
        );
      },
      remove(this: ControlPart, index: number): void {
        this.editList((entries) => entries.splice(index, 1));
        // The button that had the focus may be gone.
        this.focusLast('.input-search, .hetzner-add');
      },
    },
  };
  return defineComponent(template, members);
}
