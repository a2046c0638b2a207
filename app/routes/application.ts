import Route from '@ember/routing/route';
import { services } from '../host/services';
import { applyTheme } from '../host/theme';
import type GlobalStore from '../services/global-store';
import type Intl from '../services/intl';
import type Settings from '../services/settings';

export default class ApplicationRoute extends Route.extend(services('intl', 'settings')) {
  declare globalStore: GlobalStore;
  declare intl: Intl;
  declare settings: Settings;

  override async beforeModel(): Promise<void> {
    const store = this.globalStore;
    const [settings, preferences] = await Promise.all([
      store.loadValues('setting'),
      store.loadValues('preference'),
      store.loadSchemas(),
    ]);
    await Promise.all([store.findAll('nodeTemplate'), store.findAll('cloudCredential')]);

    Object.assign(this.settings, settings);
    // A preference's value is JSON.
    applyTheme(JSON.parse(preferences.theme ?? '"ui-light"'));
    this.intl.setLocale(JSON.parse(preferences.language ?? '"en-us"'));
  }
}
