import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import extension from '../../dashboard/pkg/hetzner/package.json';
import type { TabOptions } from '../../tests/dashboard/support/dashboard';
import { ROOT } from '../project';

const FOLDER = join(ROOT, 'build/bench');

function folderWith(name: string, files: Record<string, string | object>): string {
  const folder = join(FOLDER, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(files)) {
    writeFileSync(join(folder, file), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

/** An extension whose pool form is one empty element, with nothing to download: what the Dashboard itself needs. */
export function emptyForm(): TabOptions {
  const script = `window['empty-1.0.0'] = {
    default: (plugin) => plugin.register('machine-config', 'hetzner', async () => ({
      inheritAttrs: false,
      render: () => Vue.h('div', { 'data-connection': 'ready' }),
    })),
  };`;
  const manifest = { name: 'empty', version: '1.0.0', rancher: extension.rancher };
  return {
    pluginFolder: folderWith('empty', { 'package.json': manifest, 'empty-1.0.0.umd.min.js': script }),
  };
}

/** Rancher's built-in form, with one made-up region, size and image. */
export function digitalOceanForm(): TabOptions {
  const [region, size] = ['ams3', 's-2vcpu-4gb'];
  const replies = folderWith('digitalocean', {
    regions: {
      regions: [{ slug: region, name: 'Amsterdam', available: true, features: ['metadata'], sizes: [size] }],
    },
    sizes: { sizes: [{ slug: size, memory: 4096, disk: 80, vcpus: 2 }] },
    images: {
      images: [{ slug: 'ubuntu-24-04-x64', name: 'Ubuntu', regions: [region], status: 'available' }],
    },
  });
  return {
    installation: {
      name: 'digitalocean',
      displayName: 'digitalocean',
      whitelistDomains: ['api.digitalocean.com'],
    },
    proxiedFolders: { 'api.digitalocean.com/v2': replies },
  };
}
