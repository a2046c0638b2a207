import type { Code } from '../../core/checks/codes';
import type { Finding } from '../../core/checks/finding';
import { checkNodeDriver } from '../../core/checks/installation';
import { findNodeDriver, type NodeDriver } from '../../core/cluster/installation';
import { textOf } from '../../core/driver/config';
import { describeDriver, driverOfUrl, driversOfConfig } from '../../core/driver/identify';
import { RECOMMENDED_RELEASE } from '../../core/driver/releases';
import { driverOfRelease, type Driver } from '../../core/driver/schema';
import type { Verdict } from '../../core/evaluation/evaluate';
import type { Fleet } from '../input/fleet';
import type { Origin } from '../input/origin';
import type { Stored } from '../input/stored';
import { isError, problemsOf, type Target } from './audit';
import { allFindingsOf, judgeCluster, type ClusterResult } from './cluster';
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
  findings: Verdict[];
  isInCluster: boolean;
}

function driverOf(nodeDriver?: NodeDriver): Driver | undefined {
  return driverOfUrl(nodeDriver?.spec.url ?? '');
}

/** One run of `check`. Configs are judged one at a time, so that a large fleet's findings are never in memory. */
export class FleetAudit {
  readonly target: Target;
  /** By `--driver`, or by the URL of a NodeDriver. */
  readonly isDriverKnown: boolean;
  readonly drivers: DriverResult[];
  readonly clusters: ClusterResult[];
  /** The names of the configs whose own keys chose another driver than the target's, by that driver. */
  readonly foreign = new Map<string, string[]>();
  /** `alone` counts the machine configs that no cluster names. */
  readonly counts = { failing: 0, withProblems: 0, alone: 0, withUserData: 0 };

  /** For each config in a cluster: the driver that it was judged against, and what its pools were told. */
  private readonly pooled = new Map<Stored, { target: Target; findings: Verdict[] }>();

  constructor(
    readonly fleet: Fleet,
    world: Pick<Target, 'catalogue' | 'now'>,
    chosen?: Driver,
    readonly ignored: readonly Code[] = [],
  ) {
    const nodeDriver = findNodeDriver(fleet.nodeDrivers) ?? fleet.nodeDrivers[0];
    const known = chosen ?? driverOf(nodeDriver);
    this.isDriverKnown = known !== undefined;
    this.target = { ...world, nodeDriver, driver: known ?? driverOfRelease(RECOMMENDED_RELEASE) };
    this.drivers = fleet.nodeDrivers.map((each) => ({
      origin: each.origin,
      name: each.metadata.name,
      driver: driverOf(each),
      findings: this.heeded(checkNodeDriver(each)),
    }));
    this.clusters = linkClusters(fleet).map((linked) => {
      const configs = linked.pools.flatMap(({ config }) => config ?? []);
      const target = this.targetOf(configs, (each) => allFindingsOf(judgeCluster(linked, each)));
      const result = judgeCluster(linked, target);
      for (const holder of [result, ...result.pools]) holder.findings = this.heeded(holder.findings);
      return this.remember(result, target);
    });
  }

  get hasErrors(): boolean {
    return this.counts.failing > 0 || this.sharedFindings.some(isError);
  }

  get hasProblems(): boolean {
    return this.counts.withProblems > 0 || this.sharedFindings.length > 0;
  }

  /** What a config is judged against. */
  targetFor(stored: Stored): Target {
    return this.pooled.get(stored)?.target ?? this.targetOf([stored], (each) => problemsOf(stored, each));
  }

  /** A config in a cluster gets the findings that it would get alone, as far as its pools bear them out. */
  judge(stored: Stored): ConfigResult {
    const pooled = this.pooled.get(stored);
    const target = this.targetFor(stored);
    const alone = problemsOf(stored, target);
    const findings = pooled
      ? pooled.findings.filter(({ code, field }) =>
          alone.some((it) => it.code === code && it.field === field),
        )
      : this.heeded(alone);

    if (target !== this.target) this.noteForeign(stored, target);
    if (findings.some(isError)) this.counts.failing++;
    if (findings.length) this.counts.withProblems++;
    if (stored.engine === 'rke2' && !pooled) this.counts.alone++;
    if (stored.engine === 'rke2' && textOf(stored.config, 'userData')) this.counts.withUserData++;
    return { stored, findings, isInCluster: pooled !== undefined };
  }

  private get sharedFindings(): Pick<Finding, 'severity'>[] {
    return [...this.drivers.flatMap((each) => each.findings), ...this.clusters.flatMap(allFindingsOf)];
  }

  private heeded<Found extends { code: Code }>(findings: Found[]): Found[] {
    return findings.filter(({ code }) => !this.ignored.includes(code));
  }

  /** Where nothing names the driver, the keys do. Of several that fit them, the one with the fewest errors is taken. */
  private targetOf(configs: readonly Stored[], findingsFor: (target: Target) => Verdict[]): Target {
    if (this.isDriverKnown) return this.target;
    const { schema } = this.target.driver;
    const owners = configs
      // Nearly none has such a key, and this is far quicker than asking each driver.
      .filter(({ config }) => Object.keys(config).some((key) => !(key in schema)))
      .map(({ config }) => driversOfConfig(config))
      .find(({ length }) => length);
    if (!owners) return this.target;
    const trials = owners
      .map((driver) => ({ ...this.target, driver }))
      .map((target) => ({
        target,
        errors: owners.length > 1 ? findingsFor(target).filter(isError).length : 0,
      }));
    return trials.reduce((best, trial) => (trial.errors < best.errors ? trial : best)).target;
  }

  private remember(result: ClusterResult, target: Target): ClusterResult {
    for (const { config, findings } of result.pools) {
      if (!config) continue;
      const earlier = this.pooled.get(config)?.findings;
      if (!earlier || (!earlier.some(isError) && findings.some(isError))) {
        this.pooled.set(config, { target, findings });
      }
    }
    return result;
  }

  private noteForeign({ name }: Stored, { driver }: Target): void {
    const title = describeDriver(driver);
    const names = this.foreign.get(title) ?? [];
    names.push(name);
    this.foreign.set(title, names);
  }
}
