import { textOf } from '../driver/config';
import { imageOf } from '../hetzner/lookup';
import { error, warning, type Findings } from './finding';
import type { Subject } from './subject';

/** The first Docker that has packages for each system. Rancher's scripts each install one exact version. */
const FIRST_DOCKER = new Map([
  ['ubuntu-22.04', '20.10.13'],
  ['ubuntu-24.04', '26.0'],
  ['ubuntu-26.04', '29.0'],
  ['debian-12', '23.0'],
  ['debian-13', '28.1'],
]);

/** RKE1 logs in to a new server and installs Docker. A snapshot has no name, and may have Docker already. */
export function* checkDocker({ config, catalogue, engine, dockerInstallUrl = '' }: Subject): Findings {
  if (engine !== 'rke1') return;
  const image = imageOf(config, catalogue);
  const name = image?.name ?? textOf(config, 'image');
  if ((image?.osFlavor ?? name).startsWith('alma')) {
    yield error('image-unsupported', 'image', 'RKE1 cannot set up AlmaLinux.', 'Pick another image.');
  }
  const first = FIRST_DOCKER.get(name);
  const version = /\/install-docker\/([\d.]+)\.sh$/.exec(dockerInstallUrl)?.[1];
  // A script without a patch number installs the last one.
  if (first && version && `${version}.99`.localeCompare(first, 'en', { numeric: true }) < 0) {
    const cause = `Docker ${version} has no packages for ${name}, so nodes fail at installing it.`;
    const wayOut = `Under Engine Options, use ${first} or later, or pick an older image.`;
    yield warning('docker-too-old', 'image', cause, wayOut);
  }
}
