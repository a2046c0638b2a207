import { importTypes } from '@rancher/auto-import';
import icon from '@icon';
import { PageNotices } from './host/page-notices';
import manifest from './package.json';

interface Plugin {
  metadata: object;
  register(type: string, name: string, value: unknown): void;
  addPanel(where: string, when: object, panel: { component: () => Promise<unknown> }): void;
}

const PAGES_WITH_NOTICES = [
  { resource: ['provisioning.cattle.io.cluster'] },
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

  const component = async (): Promise<unknown> => PageNotices;
  for (const page of PAGES_WITH_NOTICES) plugin.addPanel('details-masthead', page, { component });
}
