import Component from '@ember/component';

/** The labels are translation keys. The button is busy until `save` calls back. */
export default class SaveCancel extends Component.extend({
  classNames: ['text-center', 'pt-20', 'pb-20'],
  attributeBindings: ['data-testid'],
}) {
  declare save?: (done: () => void) => void;
  declare cancel?: () => void;
  cancelLabel = 'saveCancel.cancel';
  createLabel = 'saveCancel.create';
  editLabel = 'saveCancel.edit';
  savingLabel = 'saveCancel.saving';
  saving = false;

  startSaving(): void {
    this.set('saving', true);
    this.save?.(() => {
      if (!this.isDestroying) this.set('saving', false);
    });
  }

  giveUp(): void {
    this.cancel?.();
  }
}
