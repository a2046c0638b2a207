import type { Choice } from '../../core/forms';
import { defineComponent, Ember, type Component, type ComponentClass } from '../host/ember';
import type { UnfinishedInput } from '../unfinished-input';
import { onLeaving } from './leaving';
import { searchOf, type PickerList } from './picker-search';
import template from './picker.hbs';

interface State {
  isOpen: boolean;
  /** Stays in the box until it has become a choice, or the user discards it. */
  typed: string;
  /** The value of the row that the arrow keys have reached. */
  marked?: string;
  /** The user is done with the text, and it is no choice. */
  isRefused?: boolean;
}

interface Row {
  id: string;
  choice: Choice;
  heading?: string;
  isPicked: boolean;
}

interface Picker extends Component, PickerList {
  inputId: string;
  /** Left out for a picker that adds to a list. */
  value?: string;
  unfinished: UnfinishedInput;
  onPick(value: string): void;
  state: State;
  rows: Row[];
  /** What Enter takes. */
  active?: Choice;
  hasUsedEscape: boolean;
  listening: AbortController;
  show(change?: Partial<State>): void;
  reveal(): void;
  step(by: number): void;
  take(choice: Choice | undefined): void;
  leave(): void;
}

const AT_REST: State = { isOpen: false, typed: '', marked: undefined, isRefused: false };

/**
 * A list with a search box. Rancher's own select cannot serve: it searches labels only, opens on a click only,
 * and drops what was typed on any click elsewhere and whenever its list changes.
 */
export function definePicker(): ComponentClass {
  const members: ThisType<Picker> = {
    classNames: ['hetzner-picker'],
    state: AT_REST,

    didReceiveAttrs(): void {
      this._super();
      this.show();
      // A list that has arrived or changed may hold what was refused.
      if (this.state.isRefused && searchOf(this, this.state.typed).exact) {
        Ember.run.later(() => this.state.isRefused && this.leave(), 0);
      }
    },

    didInsertElement(): void {
      this._super();
      const input = this.element.querySelector('input') as HTMLInputElement;
      this.listening = new AbortController();
      onLeaving(input, this.listening.signal, () => {
        if (this.state.isOpen) Ember.run.join(() => this.leave());
      });
      // At rest the box shows the choice, which typing replaces.
      input.addEventListener('beforeinput', () => this.state.typed || input.select());
      this.element.addEventListener('mousedown', (event) => {
        // The input would lose the focus.
        if ((event.target as Element).closest('.searchable-options')) event.preventDefault();
      });
    },

    willDestroyElement(): void {
      this._super();
      this.listening.abort();
      const field = this.element.closest('.hetzner-field');
      const text = this.state.typed.trim();
      Ember.run.later(() => {
        // A list that fails gives way to a text input, which takes over what was typed.
        if (text && field?.isConnected) this.onPick(text);
        this.unfinished.report(this, undefined);
      }, 0);
    },

    show(change: Partial<State> = {}): void {
      this.state = { ...this.state, ...change };
      const { isOpen, typed, marked, isRefused } = this.state;
      const isSearching = typed.trim() !== '';
      const search = isOpen || isSearching ? searchOf(this, typed) : { rows: [] };
      const picked = this.choices.find(({ value }) => value === this.value);
      const rows = search.rows.map((choice, index) => ({
        id: `${this.inputId}-row-${index}`,
        choice,
        heading: isSearching || choice.group === search.rows[index - 1]?.group ? undefined : choice.group,
        isPicked: choice === picked,
      }));
      const active =
        search.rows.find(({ value }) => value === marked) ?? (isSearching ? search.meant : picked);
      this.setProperties({
        isOpen,
        rows,
        active,
        activeId: isOpen ? rows.find(({ choice }) => choice === active)?.id : undefined,
        text: isOpen || isSearching ? typed : (picked?.label ?? ''),
        refusal: isRefused ? search.refusal : undefined,
      });
      this.unfinished.report(this, search.refusal);
    },

    reveal(): void {
      Ember.run.later(
        () => this.element?.querySelector('.searchable-option-active')?.scrollIntoView({ block: 'nearest' }),
        0,
      );
    },

    step(by: number): void {
      const { rows } = this;
      const from = rows.findIndex(({ choice }) => choice === this.active);
      const to = from < 0 ? 0 : (from + by + rows.length) % rows.length;
      this.show({ marked: rows[to]?.choice.value });
    },

    /** Without a choice, text in the box stays there, and is refused. */
    take(choice: Choice | undefined): void {
      const isRefused = !choice && this.state.typed.trim() !== '';
      this.show(isRefused ? { isOpen: false, marked: undefined, isRefused } : AT_REST);
      // Even the present value: until it is picked, a default follows the other fields.
      if (choice && !this.chosen?.includes(choice)) this.onPick(choice.value);
    },

    leave(): void {
      if (!this.isDestroying) this.take(searchOf(this, this.state.typed).exact);
    },

    actions: {
      open(this: Picker): void {
        this.show({ isOpen: true });
        this.reveal();
      },
      type(this: Picker, typed: string): void {
        this.show({ ...AT_REST, isOpen: true, typed });
        this.reveal();
      },
      pick(this: Picker, choice: Choice): void {
        this.take(choice);
      },
      pressKey(this: Picker, event: KeyboardEvent): void {
        const { key, isComposing } = event;
        const { isOpen, typed, marked } = this.state;
        if (isComposing) return;
        if (key === 'Tab' && marked !== undefined) this.take(this.active);
        this.hasUsedEscape = key === 'Escape' && (isOpen || typed !== '');
        if (!this.hasUsedEscape && !['Enter', 'ArrowDown', 'ArrowUp'].includes(key)) return;

        event.preventDefault();
        event.stopPropagation();
        if (key === 'Escape') this.show(AT_REST);
        else if (!isOpen) this.show({ isOpen: true });
        else if (key === 'Enter') this.take(this.active);
        else this.step(key === 'ArrowDown' ? 1 : -1);
        this.reveal();
      },
      /** The dialog would close on the same Escape. */
      releaseKey(this: Picker, event: KeyboardEvent): void {
        if (this.hasUsedEscape) event.stopPropagation();
      },
    },
  };
  return defineComponent(template, members);
}
