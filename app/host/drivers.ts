import type Resource from '@rancher/ember-api-store/models/resource';
import type Intl from '../services/intl';

export interface Driver extends Resource {
  name: string;
  state: string;
  uiUrl?: string;
}

export function captionOf(driverName: string, intl: Intl): string {
  const key = `nodeDriver.displayName.${driverName}`;
  return intl.exists(key) ? intl.t(key) : driverName.replace(/^./, (initial) => initial.toUpperCase());
}
