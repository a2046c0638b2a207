import Component from '@ember/component';
import { loadCustomUi } from '../../host/custom-ui';
import { captionOf, type Driver } from '../../host/drivers';
import { services } from '../../host/services';
import type NodeTemplate from '../../models/nodetemplate';
import type GlobalStore from '../../services/global-store';
import type Intl from '../../services/intl';

interface Tile {
  name: string;
  caption: string;
}

export default class NodeTemplateModal extends Component.extend({
  classNames: ['modal-container'],
  ...services('intl'),
}) {
  declare globalStore: GlobalStore;
  declare intl: Intl;
  /** A copy to edit or clone. Without one, the picker's drivers share a new record. */
  declare copy?: NodeTemplate;
  declare model: NodeTemplate;
  editing = false;
  showPicker = true;
  loading = true;
  tiles: Tile[] = [];
  driverName: string | undefined;

  override init(): void {
    super.init();
    this.editing = Boolean(this.copy);
    this.showPicker = !this.copy;
    this.model = this.copy ?? this.globalStore.createRecord({ type: 'nodeTemplate' });
    void this.load();
  }

  switchDriver(name: string | undefined): void {
    this.set('driverName', name);
  }

  hidePicker(): void {
    this.set('showPicker', false);
  }

  // A driver whose files fail to load is left out without a word, even when its template is being edited.
  private async load(): Promise<void> {
    await this.globalStore.loadSchemas();
    const drivers = (await this.globalStore.findAll<Driver>('nodeDriver'))
      .toArray()
      .filter(({ state }) => state === 'active');
    const loaded = await Promise.all(drivers.map(({ uiUrl }) => !uiUrl || loadCustomUi(uiUrl)));
    if (this.isDestroying) return;

    const names = drivers.flatMap(({ name }, index) => (loaded[index] ? name : [])).sort();
    this.set(
      'tiles',
      names.map((name) => ({ name, caption: captionOf(name, this.intl) })),
    );
    this.switchDriver(names.find((name) => !this.copy || name === this.copy.driver));
    this.set('loading', false);
  }
}
