import { InvalidArgumentError, type Command } from 'commander';
import type { Release } from '../../core/facts';
import { InputError } from '../errors';
import { packagedReleases, pickRelease } from '../hosting/releases';
import { driverArchiveUrl, UNUSABLE_ARCHIVES } from '../install/driver-archive';
import { faultsOfDriver } from '../install/driver-faults';
import { manifestOf } from '../install/manifest';
import { createDriver } from '../install/node-driver';
import { print, say } from '../output/streams';
import { RELEASES_FOLDER } from '../package';
import { baseUrlOption, driverOption, examples, parseHttpUrl, parseVersion } from './options';

const HELP = `
Other drivers are also named hetzner, and replacing one can take its clusters
down. If Rancher has a Hetzner driver, follow the install guide instead.
`;

const UNPINNED =
  'Rancher will not verify the download, and applying this removes an earlier checksum. To pin it, set --driver-checksum.';

interface ManifestOptions {
  baseUrl: string;
  extension?: boolean;
  release?: string;
  driver: Release;
  driverUrl?: URL;
  driverChecksum?: string;
}

export function addManifest(program: Command): void {
  program
    .command('manifest')
    .description('print the NodeDriver that installs the driver for RKE1 and RKE2')
    .addOption(baseUrlOption().makeOptionMandatory())
    .option('--extension', 'also print the ClusterRepo that offers the extension')
    .option('--release <version>', 'release of the form to pin (default: the newest)', parseVersion)
    .addOption(driverOption('driver release to install'))
    .option('--driver-url <url>', 'download the driver from here', (text) =>
      parseHttpUrl('--driver-url', text),
    )
    .option('--driver-checksum <sha256>', "SHA-256 of the driver's archive", parseChecksum)
    .addHelpText(
      'after',
      HELP + examples(`manifest --base-url https://ui.example.com --extension | ${createDriver()}`),
    )
    .action(printManifest);
}

async function printManifest(options: ManifestOptions): Promise<void> {
  const { version, rancher } = pickRelease(packagedReleases(RELEASES_FOLDER), options.release);
  const { baseUrl, driver, driverChecksum: checksum, extension: hasExtension = false } = options;
  if (hasExtension && !rancher.extension) {
    throw new InputError(
      `Release ${version} has no extension. Choose a later one, or leave out --extension.`,
    );
  }
  const fault = UNUSABLE_ARCHIVES[driver];
  if (fault && !options.driverUrl) {
    throw new InputError(
      `Driver ${driver} cannot be installed as published: ${fault}. Choose another release, or give --driver-url.`,
    );
  }

  for (const message of faultsOfDriver(driver)) say(`warning: ${message}`);
  if (!checksum) say(UNPINNED);
  const driverUrl = options.driverUrl?.href ?? driverArchiveUrl(driver);
  await print(manifestOf({ baseUrl, release: version, hasExtension, driverUrl, checksum }));
}

/** Rancher compares checksums as lower-case text. */
function parseChecksum(text: string): string {
  const checksum = text
    .trim()
    .toLowerCase()
    .replace(/^sha256:/, '');
  if (/^[0-9a-f]{64}$/.test(checksum)) return checksum;
  throw new InvalidArgumentError('Give the 64 hexadecimal digits that sha256sum prints.');
}
