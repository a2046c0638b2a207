import type { Config, Engine } from '../driver/config';
import type { Account } from '../hetzner/account';
import type { NodeLabels } from '../labels/grammar';
import type { MachinePool } from '../model/spec';
import type { AddressSource } from '../recipe/address-script';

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

/** A template or a pool while it is planned. Only `template.ts` and `pools.ts` make one. */
export interface Member {
  id: string;
  engine: Engine;
  mode: Mode;
  /** As Rancher holds it, or as a new one starts. */
  config: Config;
  stored: Setting;
  current: Setting;
  /** What our address script is made from, where the config has or gets one. */
  addressSource?: AddressSource;
}

export function isStored({ mode }: Member): boolean {
  return mode === 'edit' || mode === 'view';
}
