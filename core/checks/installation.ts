import { DRIVER_NAME, hasAnnotation, TOKEN_ANNOTATION, type NodeDriver } from '../cluster/installation';
import { error, warning, type Finding, type Findings } from './finding';
import type { ClusterSubject } from './subject';

/** Faults that keep the pool form from appearing at all. */
export function checkRegistration(nodeDriver: NodeDriver): Finding[] {
  const { displayName } = nodeDriver.spec;
  if (displayName && displayName !== DRIVER_NAME) {
    const cause = `Rancher registered the node driver as ${displayName}, after a binary in its archive, so there is no Hetzner machine config.`;
    const wayOut =
      'It needs another archive. Read the install guide on a driver that exists already before you replace it.';
    return [error('driver-display-name', 'cluster', cause, wayOut)];
  }
  if (hasAnnotation(nodeDriver, TOKEN_ANNOTATION)) return [];
  const cause =
    'A Hetzner cloud credential cannot hold a token, because the node driver lacks an annotation.';
  const wayOut = `Run: kubectl annotate --overwrite nodedriver ${nodeDriver.metadata.name} ${TOKEN_ANNOTATION.key}=${TOKEN_ANNOTATION.item}`;
  return [error('credential-annotation', 'cluster', cause, wayOut)];
}

/** Faults that let the pool form appear, but fail its machines. */
export function* checkInstallation({
  installation: { nodeDriver },
  driver,
  pools,
}: ClusterSubject): Findings {
  // Each new pool is one more that cannot come up.
  const details = { extent: pools.filter(({ stored }) => !stored).length };
  if (nodeDriver && nodeDriver.metadata.name !== DRIVER_NAME) {
    const cause = `The node driver is named ${nodeDriver.metadata.name}, but machines look for one named ${DRIVER_NAME} and wait for ever.`;
    const wayOut = `Keep it, and add a second driver named ${DRIVER_NAME} as the install guide describes.`;
    yield error('driver-name', 'cluster', cause, wayOut, details);
  }
  if (nodeDriver?.spec.addCloudCredential === false) {
    const cause = 'Rancher asks for no cloud credential, so machines get no token.';
    const wayOut = 'Set spec.addCloudCredential to true on the node driver.';
    yield error('credential-step', 'cluster', cause, wayOut, details);
  }
  if (!driver.releases.length) {
    const cause =
      'The installed driver is no release of JonasProgrammer/docker-machine-driver-hetzner, so options are missing and the checks may be wrong.';
    const wayOut =
      'Keep it while any cluster uses it: another driver replaces the nodes of every pool, and the new ones may never join.';
    yield warning('driver-foreign', 'cluster', cause, wayOut);
  }
}
