import Component from '@ember/component';
import { get } from '@ember/object';
import { soon } from '../../host/later';
import { menuOf, type Menu, type Option } from './menu';

const PROMPT = 'prompt';
const KEY_CODES = { enter: 13, escape: 27, up: 38, down: 40 };

type Row = Option | typeof PROMPT;

/**
 * Has the habits of Rancher's: only a click opens it, a choice takes the focus away, the prompt clears the
 * value without calling `change`, and `change` also receives the DOM's change events of the search box.
 */
export default class SearchableSelect extends Component.extend({
  classNames: ['searchable-select', 'show-dropdown-arrow'],
  attributeBindings: ['data-testid'],
}) {
  declare content?: Record<string, unknown>[] | null;
  declare value: unknown;
  declare prompt?: string;
  declare allowCustom?: boolean;
  declare change?: (item: object) => void;
  optionLabelPath = 'label';
  optionValuePath = 'value';
  optionGroupPath = 'group';

  filter = '';
  showOptions = false;
  menu: Menu | null = null;
  active: Row | null = null;

  private readonly closeFromOutside = (event: MouseEvent): void => {
    if (this.showOptions && !this.element.contains(event.target as Node)) this.hide();
  };

  override didReceiveAttrs(): void {
    super.didReceiveAttrs();
    this.search(this.displayLabel());
  }

  override didInsertElement(): void {
    super.didInsertElement();
    document.addEventListener('mouseup', this.closeFromOutside, true);
  }

  override willDestroyElement(): void {
    super.willDestroyElement();
    document.removeEventListener('mouseup', this.closeFromOutside, true);
  }

  /** Rancher's Ember hands out jQuery's events, which are no instance of Event. */
  override trigger(name: string, ...parameters: unknown[]): unknown {
    return super.trigger(
      name,
      ...(name === 'change' ? [{ type: name, originalEvent: parameters[0] }] : parameters),
    );
  }

  show(): void {
    if (this.showOptions) return;
    this.set('showOptions', true);
    this.search('');
  }

  hide(): void {
    this.set('showOptions', false);
    this.search(this.displayLabel());
  }

  search(text: string): void {
    this.set('filter', text);
    this.set('menu', this.showOptions ? menuOf(this.options(text.trim()), text) : null);
    this.activate(null);
  }

  activate(row: Row | null): void {
    this.set('active', row);
  }

  choose(row: Row): void {
    this.set('value', row === PROMPT ? null : row.value);
    if (row !== PROMPT) {
      soon(this, () => this.element.querySelector('input')?.blur());
      this.change?.(row.item);
    }
    this.hide();
  }

  keyDown(event: KeyboardEvent): void {
    if (!this.menu) return;
    const leading: Row[] = this.prompt ? [PROMPT] : [];
    const rows = [...leading, ...this.menu.options];
    const step = (by: number): void =>
      this.activate(rows.at(this.active ? (rows.indexOf(this.active) + by) % rows.length : 0) ?? null);

    if (event.keyCode === KEY_CODES.up) step(-1);
    if (event.keyCode === KEY_CODES.down) step(1);
    if (event.keyCode === KEY_CODES.escape) this.hide();
    if (event.keyCode === KEY_CODES.enter) {
      event.preventDefault();
      // With no row marked, Enter takes the first one, unless that is inside a group.
      const row = this.active ?? leading[0] ?? this.menu.ungrouped[0];
      if (row) this.choose(row);
    }
  }

  /** A value that the list lacks shows as blank. */
  private displayLabel(): string {
    return this.options(this.value ?? '').find(({ value }) => value === this.value)?.label ?? '';
  }

  private options(customValue: unknown): Option[] {
    const custom = { [this.optionLabelPath]: `${customValue} (Custom)`, [this.optionValuePath]: customValue };
    const items = [...(this.content ?? []), ...(this.allowCustom ? [{ ...custom, custom: true }] : [])];
    return items.map((item: Record<string, unknown>) => ({
      item,
      label: get(item, this.optionLabelPath) as string,
      value: get(item, this.optionValuePath),
      group: (get(item, this.optionGroupPath) ?? undefined) as string | undefined,
      disabled: Boolean(item.disabled),
    }));
  }
}
