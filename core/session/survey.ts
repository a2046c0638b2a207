import { CLUSTER_RULES } from '../checks';
import type { Installation } from '../cluster/installation';
import { hetznerPoolsOf, isHetznerPool, poolsOf, type ClusterFacts, type MachinePool } from '../cluster/spec';
import { textOf, type Config } from '../driver/config';
import { installedDriver } from '../driver/identify';
import type { DriverSchema } from '../driver/schema';
import type { Member } from '../edit/member';
import { evaluate, type Evaluation } from '../evaluation/evaluate';
import { keyOf, type Account, type Transport } from '../hetzner/account';
import type { Server } from '../hetzner/servers';
import { appliedLabels } from '../labels/grammar';
import { CLUSTER_LABEL } from '../recipe';
import { balancerViewsOf, type BalancerView } from '../running/balancers';
import type { RunningCluster } from '../running/cluster';
import { costOf } from '../running/costs';
import { canCompare } from '../running/differences';
import { MACHINES_UNKNOWN, noticesOf, type Notice } from '../running/failures';
import { mismatchesOf, type Mismatch } from '../running/mismatches';
import { outlookOf, type Outlook } from '../running/outlook';
import { pairUp, straysOf } from '../running/pairing';
import { isOver, Project } from '../running/project';
import { rowsOf, totalsOf, type ServerRow, type Totals } from '../running/rows';
import type { Placed, Situation } from '../running/situation';

/** What takes further requests to Rancher, which Hetzner's need not wait for. */
export interface Details {
  /** Absent if Rancher did not describe the driver. */
  schema?: DriverSchema;
  installation: Installation;
  /** By the pool's name. A config that cannot be read is absent. */
  configs: ReadonlyMap<string, Config>;
  facts: ClusterFacts;
}

/** A part that is absent is still on its way, or cannot be had. */
export interface SurveyView {
  /** Milliseconds since 1970. */
  takenAt: number;
  isLoading: boolean;
  notices: Notice[];
  outlook?: Outlook;
  rows: ServerRow[];
  totals?: Totals;
  mismatches?: Mismatch[];
  /** Whether a lack of mismatches means that there are none. */
  isAllCompared: boolean;
  balancers: BalancerView[];
}

/**
 * One look at a running cluster and its Hetzner projects. It keeps the machines as they were at its start: beside a
 * later list, every server that Rancher has deleted since would look forgotten.
 */
export class Survey {
  private readonly projects = new Map<string, Project>();
  private details?: Details;
  private isClosed = false;

  constructor(
    private readonly cluster: RunningCluster,
    private readonly transport: Transport,
    private readonly onChange: () => void,
    private readonly now = Date.now(),
  ) {
    this.openProjects();
  }

  get view(): SurveyView {
    const { cluster, now, details } = this;
    const projects = [...this.projects.values()];
    const hasServers = projects.every((project) => project.hasServers);
    const hasLists = projects.every((project) => project.hasLists);
    const evaluation = details && hasLists ? this.evaluate(details) : undefined;
    const situation = this.situationOf(evaluation);
    const isCompared = hasServers && cluster.machines && projects.some(({ servers }) => servers.rows);
    const otherPools = poolsOf(cluster.spec).filter((pool) => !isHetznerPool(pool));
    const isLoading = !evaluation || !hasServers || !projects.every(({ balancers }) => isOver(balancers));
    const balancers = distinct(projects.flatMap((project) => project.balancers.rows ?? []));
    return {
      takenAt: now,
      isLoading,
      notices: this.notices,
      outlook: evaluation && outlookOf(evaluation, cluster, now),
      rows: rowsOf(situation),
      totals: isCompared ? totalsOf(situation, otherPools.map(nameOf)) : undefined,
      mismatches: isCompared && evaluation ? mismatchesOf(situation) : undefined,
      isAllCompared:
        this.poolNames.every((name) => this.projectOf(name)?.servers.rows) &&
        this.pools.every((pool) => canCompare(situation.subjectOf(nameOf(pool)))),
      balancers: balancerViewsOf(balancers, situation),
    };
  }

  complete(details: Details): void {
    if (this.isClosed) return;
    this.details = details;
    this.openProjects();
    this.onChange();
  }

  /** Stops all requests. */
  close(): void {
    this.isClosed = true;
    for (const project of this.projects.values()) project.close();
  }

  private get pools(): MachinePool[] {
    return hetznerPoolsOf(this.cluster.spec);
  }

  /** With the removed pools that still have machines. */
  private get poolNames(): string[] {
    const { machines = [] } = this.cluster;
    return [...new Set([...this.pools.map(nameOf), ...machines.map(({ pool }) => pool)])];
  }

  /** A removed pool's last machines are looked for with the cluster's credential. */
  private accountOf(name = ''): Account | undefined {
    const pool = this.pools.find((each) => each.name === name);
    const credentialId = pool?.cloudCredentialSecretName || this.cluster.spec.cloudCredentialSecretName;
    const token = textOf(this.details?.configs.get(name) ?? {}, 'apiToken');
    return credentialId ? { credentialId } : token ? { token } : undefined;
  }

  private projectOf(pool?: string): Project | undefined {
    return this.projects.get(keyOf(this.accountOf(pool)));
  }

  private openProjects(): void {
    const { machines = [] } = this.cluster;
    for (const name of this.poolNames) {
      const account = this.accountOf(name);
      if (!account || this.projectOf(name)) continue;
      this.projects.set(keyOf(account), new Project(account, this.transport, machines.length, this.onChange));
    }
  }

  private get notices(): Notice[] {
    const { machines, mayEdit } = this.cluster;
    const { poolNames } = this;
    const used = new Set(poolNames.map((name) => this.projectOf(name)));
    const notices = [...used].flatMap((project) => {
      const names = poolNames.filter((name) => this.projectOf(name) === project);
      const pools = used.size > 1 ? `${names.length > 1 ? 'Pools' : 'Pool'} ${names.join(', ')}: ` : '';
      return project || this.details ? noticesOf(project, pools, mayEdit) : [];
    });
    return machines ? notices : [...notices, MACHINES_UNKNOWN];
  }

  private evaluate({ schema, installation, configs, facts }: Details): Evaluation {
    if (!schema) return { members: [], clusterFindings: [], tokens: [] };
    const { spec } = this.cluster;
    const members = this.pools.flatMap((pool): Member[] => {
      const config = configs.get(nameOf(pool));
      const setting = { pool, account: this.accountOf(pool.name) };
      return config ? [{ id: nameOf(pool), mode: 'view', config, stored: setting, current: setting }] : [];
    });
    return evaluate(
      {
        engine: 'rke2',
        driver: installedDriver(schema, installation.nodeDriver?.spec.url),
        catalogues: new Map([...this.projects].map(([key, { store }]) => [key, store.state])),
        now: this.now,
        members,
        cluster: { ...facts, stored: spec, current: spec },
        installation,
        edits: new Map(),
      },
      CLUSTER_RULES,
    );
  }

  private lookupOf(pool: string): Placed['lookup'] {
    const project = this.projectOf(pool);
    if (project ? !project.hasServers : !this.details) return 'loading';
    return project?.servers.rows ? 'done' : 'failed';
  }

  private situationOf(evaluation?: Evaluation): Situation {
    const { cluster, now } = this;
    const read = [...this.projects.values()].filter((project) => project.hasServers);
    const homes = new Map(
      read.flatMap((home) => home.servers.rows?.map((row) => [row, home] as const) ?? []),
    );
    const servers = distinct([...homes.keys()]);
    // Its own project first. A machine stays in another while a change of credential replaces it.
    const serversOf = (pool: string): Server[] =>
      this.lookupOf(pool) === 'loading' ? [] : [...(this.projectOf(pool)?.servers.rows ?? []), ...servers];
    const pairs = pairUp(cluster.machines ?? [], serversOf);
    const configs = [...(this.details?.configs.values() ?? [])];
    // The servers too, since zsys sets the label itself and a config may be unreadable.
    const ownLabels = [
      ...configs.map((config) => appliedLabels(config, 'rke2')),
      ...pairs.map(({ server }) => server?.labels),
    ].flatMap((labels) => labels?.get(CLUSTER_LABEL) ?? []);
    return {
      pairs: pairs.map((pair) => ({
        ...pair,
        lookup: pair.server ? 'done' : this.lookupOf(pair.machine.pool),
      })),
      strays: straysOf(servers, cluster, ownLabels, now),
      costOf: (server) => costOf(server, homes.get(server)?.store.state.catalogue.pricing),
      subjectOf: (pool) => evaluation?.members.find(({ member }) => member.id === pool)?.subject,
      now,
    };
  }
}

function nameOf({ name = '' }: MachinePool): string {
  return name;
}

/** Two credentials can be for one project. */
function distinct<Row extends { id: string }>(rows: Row[]): Row[] {
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}
