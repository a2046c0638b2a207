import { normalizeName } from '@shell/utils/kube';
import { toRaw } from 'vue';
import { differenceOf, type Config, type DriverSchema } from '../../../../../core/facts';
import { configNameOf, poolsIn, type MachinePool, type Pool } from '../../../../../core/planning';
import { copyOf, driverKeysOf, type ConfigReading, type ConfigResource } from '../resources';
import { assignExactly } from './editor';

/** The Dashboard's record of one pool on the cluster's page. */
export interface PoolEntry {
  /** The key of its tab. */
  id: string;
  pool: MachinePool;
  /** Null if the Dashboard could not read it. */
  config: ConfigResource | null;
  create: boolean;
  update?: boolean;
  remove: boolean;
}

/** Rancher's controls follow these. Those for labels, taints and the like read their value once. */
const LIVE_KEYS = ['quantity', 'dynamicSchemaSpec', 'machineConfigRef'];

/** As in the names that Kubernetes generates. */
const ID_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(5))]
    .map((value) => ID_LETTERS[value % ID_LETTERS.length])
    .join('');
}

/** The Dashboard's list of pools, each under the id by which the core knows it. */
export class PoolEntries {
  /** Of the pools that were added on this page. */
  readonly addedIds: string[] = [];
  private readonly ids = new WeakMap<PoolEntry, string>();

  constructor(private readonly entries: PoolEntry[]) {
    const stored = entries.filter(({ create }) => !create);
    const pools = poolsIn({ rkeConfig: { machinePools: stored.map(({ pool }) => pool) } }, () => ({}));
    stored.forEach((entry, index) => this.ids.set(toRaw(entry), pools[index]?.id ?? ''));
  }

  idOf(entry: PoolEntry): string {
    let id = this.ids.get(toRaw(entry));
    if (!id) {
      this.ids.set(toRaw(entry), (id = randomId()));
      this.addedIds.push(id);
    }
    return id;
  }

  /** The stored configs that the Dashboard has loaded, by name. */
  get configs(): Map<string, ConfigReading> {
    const loaded = this.entries.filter(({ config, create }) => config && !create);
    return new Map(
      loaded.map(({ pool, config }) => [configNameOf(pool), { value: copyOf(config as ConfigResource) }]),
    );
  }

  /** As Rancher's controls have them. Only a new pool brings its config, as the Dashboard has filled it in. */
  pools(schema: DriverSchema): Pool[] {
    return this.entries
      .filter(({ remove }) => !remove)
      .map((entry) => {
        const { pool, config, create } = entry;
        const spec = create ? { ...pool, name: normalizeName(pool.name) || 'pool' } : pool;
        return copyOf({
          id: this.idOf(entry),
          spec,
          config: config ? driverKeysOf(config, schema) : undefined,
        });
      });
  }

  /** For Edit as YAML in a Dashboard that then stores the config itself. */
  fill(id: string, values: Config): void {
    Object.assign(this.entries.find((entry) => this.idOf(entry) === id)?.config ?? {}, copyOf(values));
  }

  /** Makes the controls show `shown`. An entry that the user has removed stays so for as long as it is `stored`. */
  show(
    shown: readonly Pool[],
    stored: readonly Pool[],
    configOf: (pool: Pool) => ConfigResource | undefined,
  ): void {
    const { entries } = this;
    for (const entry of [...entries]) {
      const isMeant = ({ id }: Pool): boolean => id === this.idOf(entry);
      const pool = shown.find(isMeant);
      if (pool && stored.some(isMeant)) this.update(entry, pool, configOf(pool));
      else if (!pool && !stored.some(isMeant)) entries.splice(entries.indexOf(entry), 1);
    }
    for (const pool of shown.filter(({ id }) => !entries.some((entry) => this.idOf(entry) === id))) {
      const config = configOf(pool) ?? null;
      const entry = {
        id: `pool-${randomId()}`,
        pool: copyOf(pool.spec),
        config,
        create: false,
        update: true,
        remove: false,
      };
      this.ids.set(entry, pool.id);
      entries.push(entry);
    }
  }

  private update(entry: PoolEntry, { spec }: Pool, config: ConfigResource | undefined): void {
    const isLive = differenceOf(copyOf(entry.pool), spec).every(({ path: [key = ''] }) =>
      LIVE_KEYS.includes(key),
    );
    assignExactly(entry.pool, spec);
    if (config && !entry.config?.id) Object.assign(entry, { config, create: false });
    // Another key has the Dashboard draw the pool's tab anew.
    if (!isLive) entry.id = `pool-${randomId()}`;
  }
}
