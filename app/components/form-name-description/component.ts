import Component from '@ember/component';
import { focusFirstInput } from '../../host/later';
import type NodeTemplate from '../../models/nodetemplate';

export default class FormNameDescription extends Component {
  declare model: NodeTemplate;
  declare focusDisabledOnInit?: boolean;
  rowClass = 'row';
  descriptionExpanded = false;

  override init(): void {
    super.init();
    if (this.model.description) this.expandDescription();
  }

  override didInsertElement(): void {
    super.didInsertElement();
    if (!this.focusDisabledOnInit) focusFirstInput(this);
  }

  expandDescription(): void {
    this.set('descriptionExpanded', true);
  }
}
