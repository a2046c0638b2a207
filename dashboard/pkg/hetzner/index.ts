import { importTypes } from '@rancher/auto-import';
import icon from '@icon';
import manifest from './package.json';

interface Plugin {
  metadata: object;
  register(type: string, name: string, value: unknown): void;
  addPanel(where: string, when: object, panel: { component: () => Promise<unknown> }): void;
}

const PAGES_THAT_NEED_THE_DRIVER = [
  { resource: ['provisioning.cattle.io.cluster'], mode: ['create'] },
  { path: [{ urlPath: '/cloudCredential/create', endsWith: true }] },
];

/** Runs on every Rancher page, so it only registers: each component is fetched when it is first shown. */
export default function register(plugin: Plugin): void {
  importTypes(plugin);
  plugin.metadata = {
    name: manifest.name,
    description: manifest.description,
    version: EXTENSION_VERSION,
    icon,
  };
  plugin.register('image', 'providers/hetzner.svg', icon);

  const component = (): Promise<unknown> =>
    import(/* webpackChunkName: "driver-notice" */ './components/DriverNotice.vue');
  for (const page of PAGES_THAT_NEED_THE_DRIVER) plugin.addPanel('details-masthead', page, { component });
}
