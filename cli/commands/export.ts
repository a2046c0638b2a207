import type { Command } from 'commander';
import { packagedReleases, pickRelease } from '../hosting/releases';
import { formSettings } from '../install/node-driver';
import { print } from '../output/streams';
import { RELEASES_FOLDER } from '../package';
import { baseUrlOption, examples, parseVersion } from './options';

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write the site as static files, for nginx, a bucket or GitHub Pages')
    .argument('<folder>', 'where to write; it replaces only files that it wrote, and never a release')
    .addOption(baseUrlOption().makeOptionMandatory())
    .option('--release <version>', 'add only this release (default: all)', parseVersion)
    .addHelpText('after', examples('export site --base-url https://example.com/hetzner'))
    .action(writeSite);
}

async function writeSite(folder: string, options: { baseUrl: string; release?: string }): Promise<void> {
  const releases = packagedReleases(RELEASES_FOLDER);
  const wanted = options.release ? [pickRelease(releases, options.release)] : releases;
  const { exportSite } = await import('../hosting/export');
  for (const { version } of await exportSite(folder, wanted, options.baseUrl)) {
    await print(`${formSettings(options.baseUrl, version).uiUrl}\n`);
  }
}
