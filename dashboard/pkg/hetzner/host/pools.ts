import type { ClusterSpec, MachinePool } from '../../../../core/cluster/spec';
import { keysOf, type Config } from '../../../../core/driver/config';
import type { DriverSchema } from '../../../../core/driver/schema';
import type { Setting } from '../../../../core/edit/member';
import { object } from '../../../../core/hetzner/json';

/** It has no id until Rancher has stored it. */
export type MachineConfig = Config & {
  id?: string;
  type: string;
  metadata?: { ownerReferences?: { kind: string; name: string }[] };
};

export interface ClusterResource {
  id?: string;
  metadata: { name?: string; namespace?: string };
  spec: ClusterSpec;
  status?: { ready?: boolean };
  canUpdate?: boolean;
}

/** The Dashboard's record of one pool on the cluster's page. */
export interface PoolEntry {
  id: string;
  pool: MachinePool;
  /** Null if the user may not read it. */
  config: MachineConfig | null;
  create: boolean;
  remove: boolean;
}

/** What the Dashboard passes to a machine-config component, as far as it is used. */
export interface PoolProps {
  mode: string;
  credentialId?: string | null;
  cluster: ClusterResource;
  machinePools: PoolEntry[];
  poolIndex: number;
  /** While the cluster is being saved. */
  busy?: boolean;
}

/** A plain copy of reactive data. */
export function copyOf<Data>(data: Data): Data {
  return data === undefined ? data : JSON.parse(JSON.stringify(data));
}

export function driverKeysOf(resource: Config, schema: DriverSchema): Config {
  return copyOf(Object.fromEntries(keysOf(schema).map((key) => [key, resource[key]])));
}

/** Gives `target` exactly these values for the driver's keys. One that is right already is not touched. */
export function setDriverKeys(target: Config, config: Config, schema: DriverSchema): void {
  for (const key of keysOf(schema)) {
    if (JSON.stringify(target[key]) === JSON.stringify(config[key])) continue;
    if (config[key] === undefined) delete target[key];
    else target[key] = copyOf(config[key]);
  }
}

export function settingOf(pool: MachinePool, clusterCredentialId: string | null | undefined): Setting {
  const credentialId = pool.cloudCredentialSecretName || clusterCredentialId;
  return { pool: copyOf(pool), account: credentialId ? { credentialId } : undefined };
}

/** Applies a JSON merge patch in place, so that Rancher's own controls show the result. */
export function mergeInto(target: object, patch: object): void {
  const record = target as Record<string, unknown>;
  for (const [key, value] of Object.entries(patch)) {
    if (value === object(value)) mergeInto((record[key] ??= {}) as object, value);
    else record[key] = value;
  }
}
