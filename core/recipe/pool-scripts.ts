import { addressingOf } from '../driver/addressing';
import type { Config } from '../driver/config';
import type { Catalogue } from '../hetzner/catalogue';
import { networksOf } from '../hetzner/lookup';
import { addressScriptOf } from '../model/node-address';
import type { MachinePool } from '../model/spec';
import { newestSourceFor, type AddressSource } from './address-script';
import { withoutScripts, type Scripts } from './user-data';

/** What a cluster's pools can put into their cloud-init. */
export interface ScriptBasis {
  /** Set where new pools take their node address from our script. */
  address?: AddressSource;
  takesCloudInit: boolean;
  catalogue: Catalogue;
}

/** Cloud-init that sets a default route itself is left to do so. */
export function routeFor(
  own: Config,
  { address, takesCloudInit, catalogue }: ScriptBasis,
): string | undefined {
  if (addressingOf(own).hasPublicAddress || addressScriptOf(withoutScripts(own)).routesPrivately)
    return undefined;
  if (!takesCloudInit && !address) return undefined;
  return networksOf(own, catalogue).find(({ hasDefaultRoute }) => hasDefaultRoute)?.range ?? address?.range;
}

export function scriptsForNewPool(pool: MachinePool, own: Config, basis: ScriptBasis): Scripts {
  return { address: basis.address && newestSourceFor(basis.address, pool), route: routeFor(own, basis) };
}
