import type { Problem, Problems } from '../checks/problem';
import { ALIAS_REQUIREMENT } from '../checks/user-data-source';
import { RECOMMENDED_RELEASE } from '../driver/releases';
import type { Driver } from '../driver/schema';
import { ELSEWHERE, error, warning } from './problem';

const NAME = 'hetzner';
const REINSTALL = 'apply the manifest that "ui-driver-hetzner manifest" prints';

export interface NodeDriver {
  metadata: { name: string; annotations?: Record<string, string> };
  spec: { active?: boolean; displayName?: string; addCloudCredential?: boolean };
}

/** A fact that the user may not read is left out, and then nothing is said about it. */
export interface Installation {
  nodeDriver?: NodeDriver;
  rancherVersion?: string;
}

/** The active driver that the Dashboard offers as `hetzner`, or else one that was meant to be that. */
export function findNodeDriver(all: readonly NodeDriver[]): NodeDriver | undefined {
  const candidates = all.filter(
    ({ metadata, spec }) => spec.active && /hetzner/i.test(metadata.name + spec.displayName),
  );
  const offered = candidates.filter(({ spec }) => spec.displayName === NAME);
  return offered.find(({ metadata }) => metadata.name === NAME) ?? offered[0] ?? candidates[0];
}

function annotationItems({ metadata }: NodeDriver, key: string): string[] {
  return (metadata.annotations?.[key] ?? '').split(',').map((item) => item.trim());
}

/** Faults that keep the pool form from appearing at all. */
export function checkRegistration(nodeDriver: NodeDriver): Problem[] {
  const { displayName } = nodeDriver.spec;
  if (displayName && displayName !== NAME) {
    const message = `Rancher registered the node driver as ${displayName}, after a binary in its archive, so there is no Hetzner machine config. To install an archive that works, ${REINSTALL}.`;
    return [error('driver-display-name', ELSEWHERE, message)];
  }
  if (annotationItems(nodeDriver, 'privateCredentialFields').includes('apiToken')) return [];
  const message = `A Hetzner cloud credential cannot hold a token, because the node driver lacks an annotation. Run: kubectl annotate --overwrite nodedriver ${nodeDriver.metadata.name} privateCredentialFields=apiToken`;
  return [error('credential-annotation', ELSEWHERE, message)];
}

/** Faults that let the pool form appear, but fail its machines. */
export function* checkInstallation({ nodeDriver }: Installation, driver: Driver): Problems {
  if (nodeDriver && nodeDriver.metadata.name !== NAME) {
    const message = `The node driver is named ${nodeDriver.metadata.name}, but machines look for one named ${NAME} and wait for ever. Keep it, and add a second driver named ${NAME} as the install guide describes.`;
    yield error('driver-name', ELSEWHERE, message);
  }
  if (nodeDriver?.spec.addCloudCredential === false) {
    const message =
      'Rancher asks for no cloud credential, so machines get no token. Set spec.addCloudCredential to true on the node driver.';
    yield error('credential-step', ELSEWHERE, message);
  }
  if (!driver.releases.length) {
    const message = `The installed driver is no release of JonasProgrammer/docker-machine-driver-hetzner, so options are missing and the checks may be wrong. To install ${RECOMMENDED_RELEASE}, ${REINSTALL}.`;
    yield warning('driver-foreign', ELSEWHERE, message);
  }
}

/** Why Rancher would open a pool's inline cloud-init as a file name, if it would. */
export function whyNoInlineUserData({ nodeDriver, rancherVersion = '' }: Installation): string | undefined {
  const [, minor] = /^v?2\.(\d+)/.exec(rancherVersion) ?? [];
  if (Number(minor) < 12) return `${ALIAS_REQUIREMENT} This is Rancher 2.${minor}.`;
  const aliases = nodeDriver && annotationItems(nodeDriver, 'nodedriver.cattle.io/file-to-field-aliases');
  return aliases && !aliases.includes('userData:userData')
    ? `${ALIAS_REQUIREMENT} The annotation is missing.`
    : undefined;
}
