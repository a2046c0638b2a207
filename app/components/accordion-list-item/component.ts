import Component from '@ember/component';
import { observer } from '@ember/object';
import { soon } from '../../host/later';

/** The body enters the DOM when first opened, and always after the parent's `didInsertElement`. */
export default class AccordionListItem extends Component.extend({
  classNames: ['accordion'],
  attributeBindings: ['data-testid'],

  expandedChanged: observer('expanded', function (this: AccordionListItem): void {
    if (this.expanded) soon(this, () => this.set('everExpanded', true));
  }),

  expandAllChanged: observer('expandAll', function (this: AccordionListItem): void {
    soon(this, () => this.set('expanded', Boolean(this.expandAll)));
  }),
}) {
  /** Without it, the header does nothing. */
  declare expand?: (item: AccordionListItem) => void;
  declare expandAll?: boolean;
  showExpand = true;
  expandOnInit = false;
  expanded = false;
  everExpanded = false;

  override didInsertElement(): void {
    super.didInsertElement();
    if (this.expandOnInit || this.expandAll) soon(this, () => this.set('expanded', true));
  }

  toggle(): void {
    if (this.showExpand) this.expand?.(this);
  }
}
