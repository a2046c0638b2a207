import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import extension from '../../dashboard/pkg/hetzner/package.json';
import { install } from '../install';
import { DASHBOARD, VERSION as version } from '../project';
import { buildWithVueCli } from './vue-cli';

const SOURCE = join(DASHBOARD, 'pkg/hetzner');

/** Replaces `outFolder` with the built extension, as Rancher serves it from `plugin/`. */
export async function buildPlugin(outFolder: string): Promise<void> {
  const { name, description, license, rancher } = extension;
  const library = `${name}-${version}`;
  const destination = resolve(outFolder);

  await install(DASHBOARD);
  console.log('Building the Dashboard extension');

  // The shell's webpack configuration looks for the shell behind this link.
  rmSync(join(SOURCE, '.shell'), { force: true });
  symlinkSync(join(DASHBOARD, 'node_modules/@rancher/shell'), join(SOURCE, '.shell'), 'junction');
  try {
    const target = ['--target', 'lib', '--formats', 'umd-min', '--name', library, '--filename', library];
    await buildWithVueCli(DASHBOARD, SOURCE, [...target, '--dest', destination, 'index.ts'], {});
  } finally {
    rmSync(join(SOURCE, '.shell'), { force: true });
  }

  const manifest = { name, version, description, license, main: `${library}.umd.min.js`, rancher };
  writeFileSync(join(destination, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}
