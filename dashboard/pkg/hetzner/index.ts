import { importTypes } from '@rancher/auto-import';
import icon from '@icon';
import { addPoolHeadings } from './host/adapter/pool-headings';
import { addClusterTab } from './host/cluster-tab';
import type { Host, Plugin } from './host/entry';
import { PageNotices } from './host/page-notices';
import { noteFailedConfigs } from './host/page-state';
import { CLUSTER } from './host/types';
import manifest from './package.json';

const PAGES_WITH_NOTICES = [
  { resource: [CLUSTER] },
  { path: [{ urlPath: '/cloudCredential/create', endsWith: true }] },
];

/** Runs on every Rancher page, so it only registers: each component is fetched when it is first shown. */
export default function register(plugin: Plugin, host: Host): void {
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
  noteFailedConfigs(host.store);
  addClusterTab(plugin, host);
  addPoolHeadings(plugin, host);
}
