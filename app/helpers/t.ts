import Helper from '@ember/component/helper';
import { services } from '../host/services';
import type Intl from '../services/intl';

export default class Translate extends Helper.extend(services('intl')) {
  declare intl: Intl;

  override compute([key]: [string], values: Record<string, unknown>): string {
    return this.intl.t(key, values);
  }
}
