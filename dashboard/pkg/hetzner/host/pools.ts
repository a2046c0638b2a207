import type { Config } from '../../../../core/driver/config';
import type { ClusterSpec, MachinePool, Surroundings } from '../../../../core/pool/cluster';
import { SIBLING_KEYS } from '../../../../core/pool/siblings';

/** The Dashboard's record of one pool on the cluster's page. */
export interface PoolEntry {
  id: string;
  pool: MachinePool;
  /** Null if the user may not read it. */
  config: Config | null;
  create: boolean;
  remove: boolean;
}

/** What the Dashboard passes to a machine-config component, as far as it is used. */
export interface PoolProps {
  mode: string;
  credentialId?: string | null;
  cluster: { spec: ClusterSpec };
  machinePools: PoolEntry[];
  poolIndex: number;
}

/** A plain copy of some keys of a reactive resource. */
export function copyOf<Source>(source: Source, keys: readonly (keyof Source)[]): Partial<Source> {
  return JSON.parse(JSON.stringify(Object.fromEntries(keys.map((key) => [key, source[key]]))));
}

/** As text, which is both a deep copy and a value that a watcher can compare. */
export function serializeSurroundings({ cluster, machinePools }: PoolProps, entry: PoolEntry): string {
  const { localClusterAuthEndpoint, rkeConfig = {} } = cluster.spec;
  const surroundings: Surroundings = {
    pool: entry.pool,
    siblings: machinePools
      .filter(({ id, remove }) => id !== entry.id && !remove)
      .flatMap(({ pool, config }) =>
        config ? { pool: copyOf(pool, SIBLING_KEYS.pool), config: copyOf(config, SIBLING_KEYS.config) } : [],
      ),
    cluster: {
      localClusterAuthEndpoint,
      rkeConfig: copyOf(rkeConfig, [
        'additionalManifest',
        'machineGlobalConfig',
        'machineSelectorConfig',
        'machinePoolDefaults',
      ]),
    },
  };
  return JSON.stringify(surroundings);
}
