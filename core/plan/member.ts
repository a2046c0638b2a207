import type { Config, Engine } from '../driver/config';
import type { Account } from '../hetzner/account';
import type { Catalogue } from '../hetzner/catalogue';
import type { NodeLabels } from '../labels/grammar';
import type { MachinePool } from '../model/spec';
import type { Scripts } from '../recipe/user-data';

/** Only `create` gets defaults. `edit` tolerates the faults that are stored, and `view` has no form that edits it. */
export type Mode = 'create' | 'clone' | 'edit' | 'view';

/** What lies around a config, and is edited in Rancher's own controls. */
export interface Setting {
  account?: Account;
  labels: NodeLabels;
  /** A cloud credential or a write-only token stands in for `apiToken`. */
  hasHiddenToken?: boolean;
  dockerInstallUrl?: string;
  pool?: MachinePool;
}

/** What the recipe lays over a pool's own config. It stays out of the controls, and is put in again for saving. */
export interface Additions {
  /** The values for keys that are left empty. */
  providedFor(own: Config): Config;
  scriptsFor(own: Config): Scripts;
  withScripts(own: Config): Config;
  withoutScripts(config: Config): Config;
  /** Adds what the save will create at Hetzner. */
  withOwnResources(catalogue: Catalogue): Catalogue;
}

/** A template or a pool while it is planned. Only `template.ts` and `pools.ts` make one. */
export interface Member {
  id: string;
  engine: Engine;
  mode: Mode;
  /** As Rancher holds it, or as a new one starts. */
  config: Config;
  stored: Setting;
  current: Setting;
  /** A pool's. */
  additions?: Additions;
}

export function isStored({ mode }: Member): boolean {
  return mode === 'edit' || mode === 'view';
}
