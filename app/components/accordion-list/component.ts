import Component from '@ember/component';
import type AccordionListItem from '../accordion-list-item/component';

export default class AccordionList extends Component {
  showExpandAll = true;
  expandAll = false;

  toggleAll(): void {
    this.toggleProperty('expandAll');
  }

  expand(item: AccordionListItem): void {
    item.toggleProperty('expanded');
  }
}
