import { minorOf } from '../model/distribution';
import { predatesInlineUserData, whyNoInlineUserData, type Installation } from '../model/installation';
import type { ClusterSpec } from '../model/spec';
import { PINNED_VERSIONS, pinsFor } from './charts';
import type { Choices } from './recipe';

// What a new cluster can have.

/** Why each choice cannot be had, where it cannot. */
export type Obstacles = Partial<Record<keyof Choices, string>>;

export function obstaclesOf(spec: ClusterSpec, installation: Installation, wanted: Choices): Obstacles {
  const controller = pinsFor(minorOf(spec)) ? undefined : `Needs Kubernetes ${PINNED_VERSIONS}.`;
  return {
    privateAddresses: predatesInlineUserData(installation)
      ? 'Needs Rancher 2.12 or later.'
      : whyNoInlineUserData(installation),
    controller,
    ingress: controller || !wanted.controller ? 'Needs the cloud controller.' : undefined,
  };
}

export function grantedOf(wanted: Choices, obstacles: Obstacles): Choices {
  return {
    privateAddresses: wanted.privateAddresses && !obstacles.privateAddresses,
    controller: wanted.controller && !obstacles.controller,
    ingress: wanted.ingress && !obstacles.ingress,
  };
}
