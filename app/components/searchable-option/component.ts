import Component from '@ember/component';
import type SearchableSelect from '../searchable-select/component';
import type { Option } from '../searchable-select/menu';

export default class SearchableOption extends Component {
  declare select: SearchableSelect;
  declare option: Option;
  /** Rancher honours it for the mouse only, and only outside groups. */
  declare disabled?: boolean;
  override tagName = '';

  mark(isMarked: boolean): void {
    if (!this.disabled) this.select.activate(isMarked ? this.option : null);
  }

  choose(): void {
    if (!this.disabled) this.select.choose(this.option);
  }
}
