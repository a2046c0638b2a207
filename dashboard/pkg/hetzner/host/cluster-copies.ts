import type { DriverSchema } from '../../../../core/facts';
import type { Controls } from '../../../../core/forms';
import {
  configNameOf,
  keptChartValues,
  mergedPools,
  poolsIn,
  withPools,
  type Cluster,
  type ClusterSpec,
  type Pool,
} from '../../../../core/planning';
import type { Editor } from './adapter/editor';
import type { PoolEntries } from './adapter/pool-entries';
import { readClusterYaml } from './cluster-yaml';
import {
  clusterOf,
  storedClusterOf,
  type ClusterResource,
  type ConfigResource,
  type Snapshot,
} from './resources';

type RkeConfig = ClusterSpec['rkeConfig'];

function withRkeConfig(cluster: Cluster, rkeConfig: RkeConfig): Cluster {
  return { ...cluster, spec: { ...cluster.spec, rkeConfig } };
}

export interface Start {
  /** The editor's cluster before anyone could type. */
  untouched: ClusterResource;
  /** The stored cluster that the page was opened on, or a clone's original. */
  snapshot?: Snapshot;
  isViewed: boolean;
}

/** The cluster as Rancher holds it and as the Dashboard's controls have it, both in the core's model. */
export class ClusterCopies {
  /** Absent for a cluster that is yet to be created. */
  stored?: Cluster;
  readonly opened?: Cluster;
  /** The controls of the pools are kept up to date, so their part of these two is the stored one. */
  private base?: Cluster;
  private filled?: Cluster;

  constructor(
    private readonly editor: Editor,
    private readonly model: ClusterResource,
    private readonly entries: PoolEntries,
    private readonly schema: DriverSchema,
    private readonly start: Start,
  ) {
    const { untouched, snapshot } = start;
    this.opened = this.base = snapshot && storedClusterOf(snapshot, schema);
    if (!model.id) return;
    this.stored = this.opened;
    this.filled = this.withKeptValues(clusterOf(untouched, []));
  }

  get lacksConfig(): boolean {
    return this.stored?.pools.some(({ absence }) => absence === 'config-not-given') ?? false;
  }

  /** Reactive. */
  get controls(): Controls {
    if (this.start.isViewed) return {};
    const page = clusterOf(this.editor.shown, this.entries.pools(this.schema));
    return { page: this.withKeptValues(page), base: this.base, filled: this.filled };
  }

  /** Takes Rancher's newer copy. `configOf` gives the Dashboard's own model of a config. */
  moveOn(snapshot: Snapshot, configOf: (name: string) => ConfigResource | undefined): void {
    const { base, entries } = this;
    if (!base) return;
    const stored = storedClusterOf(snapshot, this.schema, entries.addedIds);
    const shown = mergedPools(base.pools, entries.pools(this.schema), stored.pools);
    entries.show(shown, stored.pools, ({ spec }) => configOf(configNameOf(spec)));
    this.stored = stored;
    this.base = withPools(base, stored.pools);
  }

  /** For Edit as YAML, whose text starts from the stored `rkeConfig` and from the page's other keys. */
  get yamlStart(): Omit<Controls, 'page'> {
    const { base, filled, stored } = this;
    if (!base || !filled || !stored) return { base };
    return {
      base: withRkeConfig(base, stored.spec.rkeConfig),
      filled: withRkeConfig(filled, stored.spec.rkeConfig),
    };
  }

  /** Throws a `Refusal` for a text that holds no cluster. */
  pageOfYaml(text: string): Cluster {
    const typed = readClusterYaml(text);
    const known = this.entries.pools(this.schema);
    const pools = poolsIn(typed.spec, () => ({}), this.entries.addedIds).map((pool): Pool => {
      const { config } = known.find(({ id }) => id === pool.id) ?? {};
      return { ...pool, config, absence: config ? undefined : 'config-not-given' };
    });
    return clusterOf(typed, pools);
  }

  private withKeptValues(page: Cluster): Cluster {
    if (!this.opened || !this.model.id) return page;
    const { rkeConfig, kubernetesVersion } = page.spec;
    const chartValues = keptChartValues(this.opened.spec, kubernetesVersion, rkeConfig?.chartValues);
    return withRkeConfig(page, { ...rkeConfig, chartValues });
  }
}
