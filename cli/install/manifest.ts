import { RECOMMENDED_RELEASE, toYaml } from '../../core/facts';
import { driverArchiveUrl } from './driver-archive';
import { clusterRepo, helmInstall } from './extension';
import { formSettings, nodeDriver } from './node-driver';

interface Wishes {
  baseUrl: string;
  release: string;
  hasExtension: boolean;
  driverUrl?: string;
  checksum?: string;
}

/** What `manifest` prints and the site offers as a file. */
export function manifestOf(wishes: Wishes): string {
  const { baseUrl, release, driverUrl: url = driverArchiveUrl(RECOMMENDED_RELEASE), checksum } = wishes;
  const driver = toYaml(nodeDriver({ url, checksum, ...formSettings(baseUrl, release) }));
  if (!wishes.hasExtension) return driver;

  const nextStep = `Then install Hetzner Cloud on Rancher's Extensions page, or with Helm:\n${helmInstall(baseUrl, release)}`;
  return `${driver}---\n${nextStep.replace(/^/gm, '# ')}\n${toYaml(clusterRepo(baseUrl))}`;
}
