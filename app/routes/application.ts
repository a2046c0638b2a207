import { getOwner } from '@ember/application';
import Route from '@ember/routing/route';
import { loadCustomUi } from '../host/custom-ui';
import type { Driver } from '../host/drivers';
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
    if (settings['demo-preload'] === 'true') await this.preloadForms();
    await Promise.all([store.findAll('nodeTemplate'), store.findAll('cloudCredential')]);

    Object.assign(this.settings, settings);
    // A preference's value is JSON.
    applyTheme(JSON.parse(preferences.theme ?? '"ui-light"'));
    this.intl.setLocale(JSON.parse(preferences.language ?? '"en-us"'));
  }

  /** Unlike Rancher, the demo has the forms before it draws the list, so that they can fill its columns. */
  private async preloadForms(): Promise<void> {
    for (const { name, uiUrl } of (await this.globalStore.findAll<Driver>('nodeDriver')).toArray()) {
      // A form registers its columns when its module first runs, which this look-up brings about.
      if (uiUrl && (await loadCustomUi(uiUrl))) getOwner(this)?.factoryFor(`component:driver-${name}`);
    }
  }
}
