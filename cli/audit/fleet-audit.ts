import {
  describeDriver,
  driverOfRelease,
  driverOfUrl,
  driversOfConfig,
  RECOMMENDED_RELEASE,
  textOf,
  type Catalogue,
  type Driver,
} from '../../core/facts';
import {
  checkNodeDriver,
  findNodeDriver,
  type Code,
  type Finding,
  type NodeDriver,
  type World,
} from '../../core/planning';
import type { Fleet } from '../input/fleet';
import type { Origin } from '../input/origin';
import type { Stored } from '../input/stored';
import { isError, problemsOf, worldOf } from './audit';
import { judgeCluster, placedAt, type ClusterResult } from './cluster';
import { linkClusters } from './links';

export interface DriverResult {
  origin: Origin;
  name: string;
  /** Undefined where its URL does not tell. */
  driver?: Driver;
  findings: Finding[];
}

export interface ConfigResult {
  stored: Stored;
  findings: Finding[];
  isInCluster: boolean;
}

function driverOf(nodeDriver?: NodeDriver): Driver | undefined {
  return driverOfUrl(nodeDriver?.spec.url ?? '');
}

/** One run of `check`. Configs are judged one at a time, so that a large fleet's findings are never in memory. */
export class FleetAudit {
  readonly world: World;
  /** By `--driver`, or by the URL of a NodeDriver. */
  readonly isDriverKnown: boolean;
  readonly drivers: DriverResult[];
  readonly clusters: ClusterResult[];
  /** The names of the configs whose own keys chose another driver than the world's, by that driver. */
  readonly foreign = new Map<string, string[]>();
  /** `alone` counts the machine configs that no cluster names. */
  readonly counts = { failing: 0, withProblems: 0, alone: 0, withUserData: 0 };

  /** For each config in a cluster: the driver that it was judged against, and what its pools were told. */
  private readonly pooled = new Map<Stored, { world: World; findings: Finding[] }>();

  constructor(
    readonly fleet: Fleet,
    catalogue: Catalogue,
    chosen?: Driver,
    readonly ignored: readonly Code[] = [],
  ) {
    const nodeDriver = findNodeDriver(fleet.nodeDrivers) ?? fleet.nodeDrivers[0];
    const known = chosen ?? driverOf(nodeDriver);
    this.isDriverKnown = known !== undefined;
    this.world = worldOf(known ?? driverOfRelease(RECOMMENDED_RELEASE), catalogue, { nodeDriver });
    this.drivers = fleet.nodeDrivers.map((each) => ({
      origin: each.origin,
      name: each.metadata.name,
      driver: driverOf(each),
      findings: this.heeded(checkNodeDriver(each)),
    }));
    this.clusters = linkClusters(fleet).map((linked) => {
      const configs = linked.pools.flatMap(({ source }) => source ?? []);
      const world = this.worldByKeys(configs, (each) => judgeCluster(linked, each).findings);
      const result = judgeCluster(linked, world);
      return this.remember({ ...result, findings: this.heeded(result.findings) });
    });
  }

  get hasErrors(): boolean {
    return this.counts.failing > 0 || this.sharedFindings.some(isError);
  }

  get hasProblems(): boolean {
    return this.counts.withProblems > 0 || this.sharedFindings.length > 0;
  }

  /** What a config is judged against. */
  worldFor(stored: Stored): World {
    return this.pooled.get(stored)?.world ?? this.worldByKeys([stored], (each) => problemsOf(stored, each));
  }

  /** A config in a cluster gets the findings that it would get alone, as far as its pools bear them out. */
  judge(stored: Stored): ConfigResult {
    const pooled = this.pooled.get(stored);
    const world = this.worldFor(stored);
    const alone = problemsOf(stored, world);
    const findings = pooled
      ? pooled.findings.filter(({ code, field }) =>
          alone.some((it) => it.code === code && it.field === field),
        )
      : this.heeded(alone);

    if (world !== this.world) this.noteForeign(stored, world);
    if (findings.some(isError)) this.counts.failing++;
    if (findings.length) this.counts.withProblems++;
    if (stored.engine === 'rke2' && !pooled) this.counts.alone++;
    if (stored.engine === 'rke2' && textOf(stored.config, 'userData')) this.counts.withUserData++;
    return { stored, findings, isInCluster: pooled !== undefined };
  }

  private get sharedFindings(): Finding[] {
    return [...this.drivers, ...this.clusters].flatMap(({ findings }) => findings);
  }

  private heeded<Found extends { code: Code }>(findings: Found[]): Found[] {
    return findings.filter(({ code }) => !this.ignored.includes(code));
  }

  /** Where nothing names the driver, the keys do. Of several that fit them, the one with the fewest errors is taken. */
  private worldByKeys(configs: readonly Stored[], findingsFor: (world: World) => Finding[]): World {
    if (this.isDriverKnown) return this.world;
    const { schema } = this.world.driver;
    const owners = configs
      // Nearly none has such a key, and this is far quicker than asking each driver.
      .filter(({ config }) => Object.keys(config).some((key) => !(key in schema)))
      .map(({ config }) => driversOfConfig(config))
      .find(({ length }) => length);
    if (!owners) return this.world;
    const trials = owners
      .map((driver) => ({ ...this.world, driver }))
      .map((world) => ({
        world,
        errors: owners.length > 1 ? findingsFor(world).filter(isError).length : 0,
      }));
    return trials.reduce((best, trial) => (trial.errors < best.errors ? trial : best)).world;
  }

  private remember(result: ClusterResult): ClusterResult {
    for (const pool of result.cluster.pools) {
      if (!pool.source) continue;
      const findings = placedAt(result.findings, pool);
      const earlier = this.pooled.get(pool.source)?.findings;
      if (!earlier || (!earlier.some(isError) && findings.some(isError))) {
        this.pooled.set(pool.source, { world: result.world, findings });
      }
    }
    return result;
  }

  private noteForeign({ name }: Stored, { driver }: World): void {
    const title = describeDriver(driver);
    const names = this.foreign.get(title) ?? [];
    names.push(name);
    this.foreign.set(title, names);
  }
}
