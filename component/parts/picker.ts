import { isSameData } from '../../core/driver/config';
import { newChoice, searchChoices } from '../../core/form/search';
import type { Choice } from '../../core/form/view';
import { defineComponent, Ember, type Component, type ComponentClass } from '../host/ember';
import { addKeyboard } from '../host/select-keyboard';
import template from './picker.hbs';

interface Picker extends Component {
  inputId: string;
  choices: Choice[];
  /** Left out for a picker that adds to a list. */
  value?: string;
  takesNewName?: boolean;
  onPick(value: string): void;
  listed?: Choice[];
  /** The last row, which follows the search box. It is changed in place, as a new list would wipe the box. */
  newName: Choice;
  content: Choice[];
  meantLabels(search: string): string[];
  offerName(search: string): void;
}

// Rancher's select gives up the focus just after a choice.
const AFTER_HOST_BLUR_MS = 20;

/** No list has this value, so the select never takes the row for the chosen one. */
const NO_NAME = { value: '\n', label: '', disabled: true };

/** Rancher's searchable select, with one-way data and a keyboard. */
export function definePicker(): ComponentClass {
  const members: ThisType<Picker> = {
    classNames: ['hetzner-picker'],

    didReceiveAttrs(): void {
      this._super();
      // A new list, even an equal one, wipes what is typed in the search box.
      if (!isSameData(this.choices, this.listed)) {
        this.listed = this.choices;
        this.newName = { ...NO_NAME };
        this.set('content', this.takesNewName ? [...this.choices, this.newName] : this.choices);
      }
      this.set('selected', this.value ?? null);
    },

    didInsertElement(): void {
      this._super();
      const input = this.element.querySelector('input');
      if (!input) return;
      input.id = this.inputId;
      addKeyboard(this.element, input, (search) => this.meantLabels(search));
      // In the capture phase, to be done before the select filters its rows.
      this.element.addEventListener('input', () => this.offerName(input.value), true);
      const forgetName = (): void => {
        if (!this.element.querySelector('.searchable-options')) this.offerName('');
      };
      this.element.addEventListener('click', forgetName, true);
    },

    meantLabels(search: string): string[] {
      const meant = search.trim()
        ? searchChoices(this.content, search)
        : this.choices.filter(({ value }) => value === this.value);
      return meant.map(({ label }) => label);
    },

    offerName(search: string): void {
      if (!this.takesNewName) return;
      const choice = newChoice(this.choices, search);
      Ember.setProperties(this.newName, choice ? { ...choice, disabled: false } : NO_NAME);
    },

    actions: {
      pick(this: Picker, choice: Choice): void {
        // Ember also calls `change` with the search box's events, wrapped by jQuery.
        if (!this.content.includes(choice)) return;
        if (this.value === undefined) this.set('selected', null);
        // Even the present value: until it is picked, a default follows the other fields.
        this.onPick(choice.value);
        const input = this.element.querySelector('input');
        Ember.run.later(() => document.activeElement === document.body && input?.focus(), AFTER_HOST_BLUR_MS);
      },
    },
  };
  return defineComponent(template, members);
}
