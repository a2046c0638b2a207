import type { Choice } from '../../core/form/view';
import { defineComponent, Ember, type Component, type ComponentClass } from '../host/ember';
import { addKeyboard } from '../host/select-keyboard';
import template from './picker.hbs';

interface Picker extends Component {
  inputId: string;
  choices: Choice[];
  /** Left out for a picker that adds to a list. */
  value?: string;
  onPick(value: string): void;
  content?: Choice[];
}

// Rancher's select gives up the focus just after a choice.
const AFTER_HOST_BLUR_MS = 20;

/** Rancher's searchable select, with one-way data and a keyboard. */
export function definePicker(): ComponentClass {
  const members: ThisType<Picker> = {
    classNames: ['hetzner-picker'],

    didReceiveAttrs(): void {
      this._super();
      // A new list, even an equal one, wipes what is typed in the search box.
      if (JSON.stringify(this.choices) !== JSON.stringify(this.content)) this.set('content', this.choices);
      this.set('selected', this.value ?? null);
    },

    didInsertElement(): void {
      this._super();
      const input = this.element.querySelector('input');
      if (!input) return;
      input.id = this.inputId;
      addKeyboard(this.element, input);
    },

    actions: {
      pick(this: Picker, choice: Choice): void {
        // Ember also calls `change` with the search box's events, wrapped by jQuery.
        if (!this.content?.includes(choice)) return;
        if (this.value === undefined) this.set('selected', null);
        if (choice.value !== this.value) this.onPick(choice.value);
        const input = this.element.querySelector('input');
        Ember.run.later(() => document.activeElement === document.body && input?.focus(), AFTER_HOST_BLUR_MS);
      },
    },
  };
  return defineComponent(template, members);
}
