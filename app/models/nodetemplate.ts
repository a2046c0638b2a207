import { set } from '@ember/object';
import Resource from '@rancher/ember-api-store/models/resource';
import {
  getDisplayLocation,
  getDisplaySize,
  type DynamicDependentKeysProperty,
} from '../host/display-columns';

export interface Taint {
  key: string;
  value: string;
  effect: string;
}

export default class NodeTemplate extends Resource {
  [field: string]: unknown;
  declare driver?: string;
  declare nodeTaints?: Taint[] | null;

  get config(): unknown {
    return this[`${this.driver}Config`];
  }

  // The columns are settled when a record arrives, so rows listed before a bundle loads stay "N/A".
  override init(): void {
    super.init();
    if (!this.driver) return;
    const cell = (column?: DynamicDependentKeysProperty): unknown =>
      column ? column.getDisplayProperty.call(this) || 'Unknown' : 'N/A';
    this.displayLocation = cell(getDisplayLocation(this.driver));
    this.displaySize = cell(getDisplaySize(this.driver));
  }

  cloneForNew(): this {
    const copy = this.clone();
    for (const field of ['id', 'name', 'uuid', 'links', 'actionLinks', 'annotations']) delete copy[field];
    return copy;
  }

  clearConfigsExcept(kept: string): void {
    for (const field of this.allKeys()) {
      if (field.endsWith('Config') && field !== kept) set(this as NodeTemplate, field, null);
    }
  }
}
