import { installedDriver } from '../driver/identify';
import type { DriverSchema } from '../driver/schema';
import { keyOf, type Account, type Transport } from '../hetzner/account';
import type { Server } from '../hetzner/servers';

import { poolAccountOf, type Cluster } from '../model/cluster';
import type { Installation } from '../model/installation';
import type { Neighbours } from '../model/machine';
import { hetznerPoolsOf, isHetznerPool, poolsOf, type MachinePool } from '../model/spec';
import { accountOf } from '../model/template';
import type { Machines, World } from '../model/world';
import { plan } from '../plan';
import { EMPTY_DRAFT } from '../plan/draft';
import type { Plan } from '../plan/plan';

import { balancerViewsOf, type BalancerView } from '../view/tab/balancers';
import { serverPriceOf } from '../view/tab/costs';
import { canCompare } from '../view/tab/differences';
import { machineNoticesOf, noticesOf, type Notice } from '../view/tab/failures';
import { mismatchesOf, type Mismatch } from '../view/tab/mismatches';
import { outlookOf, type Outlook } from '../view/tab/outlook';
import { ownLabelsOf, pairUp, straysOf } from '../view/tab/pairing';
import { rowsOf, totalsOf, type ServerRow, type Totals } from '../view/tab/rows';
import type { Placed, Situation } from '../view/tab/situation';
import { isOver, Project } from './project';

/** What Rancher holds about a cluster at one moment. */
export interface Sighting {
  /** Without its configs, which take further requests. */
  cluster: Cluster;
  machines: Machines;
  neighbours: Neighbours;
  /** Only those who may edit a cluster are sure to get at its cloud credential. */
  mayEdit: boolean;
}

/** What takes further requests to Rancher, which Hetzner's need not wait for. */
export interface Details {
  /** With the configs that can be read. */
  cluster: Cluster;
  /** Absent if Rancher did not describe the driver. */
  schema?: DriverSchema;
  installation: Installation;
}

/** A part that is absent is still on its way, or cannot be had. */
export interface SurveyView {
  /** Milliseconds since 1970. */
  takenAt: number;
  isLoading: boolean;
  notices: Notice[];
  outlook?: Outlook;
  rows?: ServerRow[];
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
    private readonly sighting: Sighting,
    private readonly transport: Transport,
    private readonly onChange: () => void,
    private readonly now = Date.now(),
  ) {
    this.openProjects();
  }

  get view(): SurveyView {
    const { sighting, now, details } = this;
    const { cluster, machines, mayEdit } = sighting;
    const projects = [...this.projects.values()];
    const hasServers = projects.every((project) => project.hasServers);
    const hasLists = projects.every((project) => project.hasLists);
    const world = details && hasLists ? this.worldOf(details) : undefined;
    const planned = details && world && plan(details.cluster, EMPTY_DRAFT, world);
    const situation = this.situationOf(planned);
    const isCompared = hasServers && machines.value && projects.some(({ servers }) => servers.rows);
    const otherPools = poolsOf(cluster.spec).filter((pool) => !isHetznerPool(pool));
    const isLoading = !planned || !hasServers || !projects.every(({ balancers }) => isOver(balancers));
    const balancers = distinct(projects.flatMap((project) => project.balancers.rows ?? []));
    return {
      takenAt: now,
      isLoading,
      notices: this.notices,
      outlook: planned && world && outlookOf(planned, world, mayEdit),
      rows: machines.value && rowsOf(situation),
      totals: isCompared ? totalsOf(situation, otherPools.map(nameOf)) : undefined,
      mismatches: isCompared && planned ? mismatchesOf(situation) : undefined,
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
    return hetznerPoolsOf(this.sighting.cluster.spec);
  }

  /** With the removed pools that still have machines. */
  private get poolNames(): string[] {
    const machines = this.sighting.machines.value ?? [];
    return [...new Set([...this.pools.map(nameOf), ...machines.map(({ pool }) => pool)])];
  }

  /** A removed pool's last machines are looked for with the cluster's credential. */
  private accountOf(name = ''): Account | undefined {
    const pool = this.pools.find((each) => each.name === name);
    const { config = {} } = this.details?.cluster.pools.find(({ spec }) => spec.name === name) ?? {};
    return poolAccountOf(pool, this.sighting.cluster) ?? accountOf({ credentialId: '', config });
  }

  private projectOf(pool?: string): Project | undefined {
    return this.projects.get(keyOf(this.accountOf(pool)));
  }

  private openProjects(): void {
    const machines = this.sighting.machines.value ?? [];
    for (const name of this.poolNames) {
      const account = this.accountOf(name);
      if (!account || this.projectOf(name)) continue;
      this.projects.set(keyOf(account), new Project(account, this.transport, machines.length, this.onChange));
    }
  }

  private get notices(): Notice[] {
    const { machines, mayEdit } = this.sighting;
    const { poolNames } = this;
    const used = new Set(poolNames.map((name) => this.projectOf(name)));
    const notices = [...used].flatMap((project) => {
      const names = poolNames.filter((name) => this.projectOf(name) === project);
      const pools = used.size > 1 ? `${names.length > 1 ? 'Pools' : 'Pool'} ${names.join(', ')}: ` : '';
      return project || this.details ? noticesOf(project, pools, mayEdit) : [];
    });
    return [...notices, ...machineNoticesOf(machines)];
  }

  private worldOf({ schema = {}, installation }: Details): World {
    return {
      driver: installedDriver(schema, installation.nodeDriver?.spec.url),
      installation,
      catalogues: new Map([...this.projects].map(([key, { store }]) => [key, store.state])),
      machines: this.sighting.machines,
      now: this.now,
    };
  }

  private lookupOf(pool: string): Placed['lookup'] {
    const project = this.projectOf(pool);
    if (project ? !project.hasServers : !this.details) return 'loading';
    return project?.servers.rows ? 'done' : 'failed';
  }

  private situationOf(planned?: Plan): Situation {
    const { now } = this;
    const { cluster, machines, neighbours } = this.sighting;
    const read = [...this.projects.values()].filter((project) => project.hasServers);
    const homes = new Map(
      read.flatMap((home) => home.servers.rows?.map((row) => [row, home] as const) ?? []),
    );
    const servers = distinct([...homes.keys()]);
    // Its own project first. A machine stays in another while a change of credential replaces it.
    const serversOf = (pool: string): Server[] =>
      this.lookupOf(pool) === 'loading' ? [] : [...(this.projectOf(pool)?.servers.rows ?? []), ...servers];
    const pairs = pairUp(machines.value ?? [], serversOf);
    const ownLabels = ownLabelsOf(this.details?.cluster.pools ?? [], pairs);
    return {
      pairs: pairs.map((pair) => ({
        ...pair,
        lookup: pair.server ? 'done' : this.lookupOf(pair.machine.pool),
      })),
      strays: machines.value ? straysOf(servers, cluster, machines.value, neighbours, ownLabels, now) : [],
      costOf: (server) => serverPriceOf(server, homes.get(server)?.store.state.catalogue.pricing),
      subjectOf: (pool) => planned?.outcomes.find(({ member }) => member.stored.pool?.name === pool)?.subject,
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
