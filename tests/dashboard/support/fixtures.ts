import type { PoolSeed, SavedPool } from '../../../sandbox/dashboard';
import { argumentsOf } from '../../../sandbox/driver';

export const SOUND_CONFIG = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  firewalls: ['5001'],
  userDataFromFile: true,
};

/** Rancher passes these for every pool of driver 5.0.2, because Kubernetes stores the driver's defaults. */
const DEFAULT_FLAGS = [
  '--hetzner-existing-key-id=0',
  '--hetzner-ssh-port=22',
  '--hetzner-ssh-user=root',
  '--hetzner-wait-for-running-timeout=0',
  '--hetzner-wait-on-error=0',
  '--hetzner-wait-on-polling=1',
];

export const LAPTOP = { width: 1440, height: 790 };

export function allFlags({ effective }: SavedPool): string[] {
  return argumentsOf(effective, 'rke2');
}

export function chosenFlags(pool: SavedPool): string[] {
  return allFlags(pool).filter((flag) => !DEFAULT_FLAGS.includes(flag));
}

/** Options for a Rancher with one cluster, named `old`. Each config is laid over a sound one. */
export function withPools(pools: Partial<PoolSeed>[], cluster: object = {}) {
  const seeds = pools.map((seed) => ({ ...seed, config: { ...SOUND_CONFIG, ...seed.config } }));
  return { clusters: [{ name: 'old', pools: seeds, ...cluster }] };
}
