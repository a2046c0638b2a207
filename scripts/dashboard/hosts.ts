import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { install } from '../install';
import { DASHBOARD, DASHBOARD_CACHE } from '../project';
import { buildWithVueCli } from './vue-cli';

export const NEWEST_HOST = '2.15';
export const TESTED_HOST = process.env.DASHBOARD_HOST ?? NEWEST_HOST;

/** The Rancher releases whose Dashboard has a folder under hosts/. */
const HOSTS = [NEWEST_HOST, '2.10'];
const VUE_CONFIG = join(DASHBOARD, 'hosts/vue.config.js');

export interface Host {
  hostFolder: string;
  rancherVersion: string;
}

function hashOf(files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Where the host's build is cached. Any change to its packages or its configuration is a new place. */
export function hostOf(release: string): Host {
  if (!HOSTS.includes(release)) throw new Error(`There is no host ${release}. Choose ${HOSTS.join(' or ')}.`);
  const hash = hashOf([join(DASHBOARD, 'hosts', release, 'package-lock.json'), VUE_CONFIG]);
  return { hostFolder: join(DASHBOARD_CACHE, `host-${release}-${hash}`), rancherVersion: `v${release}.0` };
}

/** As Rancher ships them. Every test loads them anew, and esbuild takes seconds where webpack's minifier takes minutes. */
async function minifyScripts(hostFolder: string): Promise<void> {
  const folder = join(hostFolder, 'js');
  await build({
    entryPoints: [join(folder, '*.js')],
    outdir: folder,
    allowOverwrite: true,
    minify: true,
    logLevel: 'error',
  });
}

export async function buildHost(release: string): Promise<Host> {
  const host = hostOf(release);
  if (existsSync(host.hostFolder)) return host;

  const source = join(DASHBOARD, 'hosts', release);
  const unfinished = `${host.hostFolder}.partial`;
  await install(source);
  console.log(`Building the Dashboard of Rancher ${release}. This takes a few minutes, once.`);
  await buildWithVueCli(source, source, ['--dest', unfinished], { VUE_CLI_SERVICE_CONFIG_PATH: VUE_CONFIG });
  await minifyScripts(unfinished);
  renameSync(unfinished, host.hostFolder);
  return host;
}
