import { HETZNER_HOST } from '../../core/facts';
import { DRIVER_ANNOTATIONS, DRIVER_NAME } from '../../core/planning';
import { NODE_DRIVER } from '../input/kinds';

/** Unlike `apply`, this fails rather than replace another project's driver of the same name. */
export function createDriver(file = '-'): string {
  return `kubectl create --save-config -f ${file}`;
}

/** The settings that Rancher's Add Node Driver screen asks for. */
export interface DriverSettings {
  url: string;
  checksum?: string;
  uiUrl: string;
  whitelistDomains: string[];
}

/** Rancher's proxy fetches both the form and Hetzner's lists, and only from the hosts named here. */
export function formSettings(baseUrl: string, release: string): Omit<DriverSettings, 'url' | 'checksum'> {
  return {
    uiUrl: `${baseUrl}/${release}/component.js`,
    whitelistDomains: [new URL(baseUrl).hostname, HETZNER_HOST],
  };
}

/** A NodeDriver that serves RKE1 node templates and RKE2 machine pools alike. */
export function nodeDriver(settings: DriverSettings): object {
  return {
    ...NODE_DRIVER,
    metadata: {
      name: DRIVER_NAME,
      annotations: Object.fromEntries(DRIVER_ANNOTATIONS.map(({ key, item }) => [key, item])),
    },
    spec: {
      displayName: DRIVER_NAME,
      description: 'Hetzner Cloud',
      active: true,
      builtin: false,
      addCloudCredential: true,
      ...settings,
      // Stated even when empty, so that applying this clears the checksum of an earlier archive.
      checksum: settings.checksum ?? '',
    },
  };
}
