import { join, resolve } from 'node:path';
import { DASHBOARD_CACHE } from '../project';
import { buildHost, type Host } from './hosts';
import { buildPlugin } from './plugin';

export const BUILT_PLUGIN = join(DASHBOARD_CACHE, 'plugin');

/** DASHBOARD_PLUGIN names an extension that is built already, such as `dist/1.0.0/plugin`. */
export const PLUGIN_FOLDER = resolve(process.env.DASHBOARD_PLUGIN || BUILT_PLUGIN);

/** Installs and builds what a browser needs to show the extension in a Dashboard. */
export async function prepare(release: string): Promise<Host & { pluginFolder: string }> {
  const [host] = await Promise.all([
    buildHost(release),
    process.env.DASHBOARD_PLUGIN || buildPlugin(PLUGIN_FOLDER),
  ]);
  return { ...host, pluginFolder: PLUGIN_FOLDER };
}
