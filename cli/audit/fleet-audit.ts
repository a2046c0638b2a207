import { describeDriver, driversOfConfig, type Driver } from '../../core/facts';
import type { Finding, World } from '../../core/planning';
import type { Fleet } from '../input/fleet';
import type { Origin } from '../input/origin';
import type { Stored } from '../input/stored';
import { isError, judgeConfig, judgeNodeDriver } from './audit';
import { driverOf, type Basis } from './basis';
import { judgeCluster, placedAt, type ClusterResult } from './cluster';
import { gapsOfConfig, gapsOfRun, type Gap } from './gaps';
import { linkClusters } from './links';
import { Tally } from './tally';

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
  gaps: Gap[];
  isInCluster: boolean;
}

/** One run of `check`. Configs are judged one at a time, so that a large fleet's findings are never in memory. */
export class FleetAudit {
  readonly drivers: DriverResult[];
  readonly clusters: ClusterResult[];
  /** Those that belong to no one object. */
  readonly gaps: Gap[];
  readonly tally = new Tally();
  /** The names of the configs that are plainly written for another driver than the basis has, by that driver. */
  readonly foreign = new Map<string, string[]>();
  /** The other drivers that have a key which was refused. */
  readonly hinted = new Set<string>();
  failing = 0;

  /** For each config in a cluster: the driver that it was judged against, and what its pools were told. */
  private readonly pooled = new Map<Stored, { world: World; findings: Finding[] }>();

  constructor(
    readonly fleet: Fleet,
    readonly basis: Basis,
  ) {
    this.drivers = fleet.nodeDrivers.map((each) => ({
      origin: each.origin,
      name: each.metadata.name,
      driver: driverOf(each),
      findings: basis.heeded(judgeNodeDriver(each)),
    }));
    this.clusters = linkClusters(fleet).map((linked) => this.remember(judgeCluster(linked, basis)));
    this.gaps = gapsOfRun([fleet], basis);
    this.tally.add(
      this.drivers.flatMap(({ findings }) => findings),
      this.gaps,
    );
  }

  /** What a config is judged against. */
  worldFor(stored: Stored): World {
    return this.pooled.get(stored)?.world ?? this.basis.worldFor([stored]);
  }

  /** A config in a cluster gets the findings that it would get alone, as far as its pools bear them out. */
  judge(stored: Stored): ConfigResult {
    const { basis } = this;
    const pooled = this.pooled.get(stored);
    const world = this.worldFor(stored);
    const alone = judgeConfig(stored, world);
    const findings = pooled
      ? pooled.findings.filter(({ code, field }) =>
          alone.findings.some((it) => it.code === code && it.field === field),
        )
      : basis.heeded(alone.findings);
    const gaps = gapsOfConfig(stored, alone.unchecked, pooled !== undefined, basis);
    this.noteDriver(stored, world, findings);
    if (findings.some(isError)) this.failing++;
    this.tally.add(findings, gaps);
    return { stored, findings, gaps, isInCluster: pooled !== undefined };
  }

  private remember(result: ClusterResult): ClusterResult {
    this.tally.add(result.findings, result.gaps);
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

  private noteDriver({ name, config }: Stored, { driver }: World, findings: readonly Finding[]): void {
    if (driver !== this.basis.world.driver) {
      const title = describeDriver(driver);
      if (!this.foreign.get(title)?.push(name)) this.foreign.set(title, [name]);
    } else if (!this.basis.isDriverKnown && findings.some(({ code }) => code === 'flag-unknown')) {
      for (const other of driversOfConfig(config)) this.hinted.add(describeDriver(other).replace(/@.*/, ''));
    }
  }
}
