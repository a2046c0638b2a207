import Component from '@ember/component';

/** Starts empty whatever it is given, and then shows each new array. */
export default class TopErrors extends Component.extend({
  classNames: ['banner', 'bg-error'],
  classNameBindings: ['shown.length::hide'],
}) {
  declare errors: string[] | null;
  shown: string[] = [];

  override didUpdateAttrs(): void {
    super.didUpdateAttrs();
    this.set('shown', [...(this.errors ?? [])]);
  }

  override didUpdate(): void {
    super.didUpdate();
    if (this.shown.length > 0) this.element.scrollIntoView({ block: 'nearest' });
  }
}
