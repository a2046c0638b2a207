import type { MachinePool } from '../cluster/spec';
import type { Config, Engine } from '../driver/config';
import type { Driver } from '../driver/schema';
import type { Account, Catalogues } from '../hetzner/account';
import type { NodeLabels } from '../labels/grammar';

/** Only `create` gets defaults. `edit` tolerates the faults that are stored, and `view` changes nothing at all. */
export type Mode = 'create' | 'clone' | 'edit' | 'view';

/** What lies around a config, and is edited in Rancher's own controls. */
export interface Setting {
  account?: Account;
  /** A cloud credential or a write-only token stands in for `apiToken`. */
  hasHiddenToken?: boolean;
  /** A pool's are in the pool. */
  nodeLabels?: NodeLabels;
  /** A template's `engineInstallURL`. */
  dockerInstallUrl?: string;
  pool?: MachinePool;
}

/** A node template, or one pool of a cluster. */
export interface Member {
  id: string;
  mode: Mode;
  /** The driver's keys as Rancher holds them now, without a resource's `metadata` and the like. */
  config: Config;
  /** As Rancher holds it, or as a new member was opened. */
  stored: Setting;
  /** As the page has it now. Absent for a pool that is being removed. */
  current?: Setting;
}

/** What the product adds to a config on saving, and keeps out of its controls. */
export interface Layer {
  peel(stored: Config): Config;
  wrap(own: Config, member: Member): Config;
}

/** What all members have in common. */
export interface World {
  engine: Engine;
  driver: Driver;
  catalogues: Catalogues;
  layer?: Layer;
  /** Milliseconds since 1970. */
  now: number;
}

export function isStored({ mode }: Member): boolean {
  return mode === 'edit' || mode === 'view';
}

export function nodeLabelsOf(setting: Setting | undefined): NodeLabels {
  return setting?.pool?.labels ?? setting?.nodeLabels ?? {};
}

export function layerOf({ layer }: World): Layer {
  return layer ?? { peel: (stored) => stored, wrap: (own) => own };
}
