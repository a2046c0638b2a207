import type { Capacity } from '../cluster/capacity';
import type { Installation } from '../cluster/installation';
import type { Replacing } from '../cluster/replacement';
import type { NodeCount } from '../cluster/size';
import type { ClusterFacts, ClusterSpec, MachinePool } from '../cluster/spec';
import type { Config, Engine } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Driver, DriverSchema } from '../driver/schema';
import type { Catalogue } from '../hetzner/catalogue';
import type { HetznerError } from '../hetzner/errors';
import type { NodeLabels } from '../labels/grammar';
import type { Finding, Findings } from './finding';

/** What follows from a pool's entry in its cluster, and from the installation. */
export interface PoolFacts {
  /** The most servers that exist at once, counting autoscaling and a rolling update. */
  nodes?: number;
  /** The most that it keeps for good. */
  steadyNodes?: number;
  /** The nodes that it has now and keeps after this edit of its size. */
  survivors?: NodeCount;
  /** What an edit of its config does to those. */
  replacing?: Replacing;
  /** The most that it may have now. Absent for a pool that is yet to be created. */
  runningNodes?: number;
  runsEtcd?: boolean;
  capacity?: Capacity;
  /** The 15 of Rancher 2.15. */
  rancherMinor?: number;
  /** Why Rancher would open a pool's inline cloud-init as a file name, if it would. */
  whyNoInlineUserData?: string;
  /** What inline cloud-init needs, where it is not known whether the installation has that. */
  aliasDoubt?: string;
  /** The keys that Rancher drops before it runs the driver for this pool. */
  droppedKeys?: readonly Key[];
  /** What a form says in place of such a key's control. */
  whyDropped?: string;
}

/** One config as the rules see it. A rule that needs a fact which is left out stays silent. */
export interface Subject extends PoolFacts {
  config: Config;
  engine: Engine;
  driver: Driver;
  catalogue: Catalogue;
  /** Milliseconds since 1970. */
  now: number;
  /** The config before this edit. Absent for a new template or pool. */
  stored?: Config;
  nodeLabels?: NodeLabels;
  /** A template's `engineInstallURL`. */
  dockerInstallUrl?: string;
  /** The server labels that were entered as such, before the node labels were laid over them. */
  ownServerLabels?: readonly string[];
  /** A cloud credential or a write-only token stands in for `apiToken`. */
  hasHiddenToken?: boolean;
  /** It is a clone, and Rancher keeps the original's token to itself. */
  hasLostToken?: boolean;
  /** Hetzner's refusal, and the key of the account that it refused. */
  rejection?: { failure: HetznerError; account: string };
}

export interface PoolSubject extends Subject {
  pool: MachinePool;
}

export interface ClusterSubject extends ClusterFacts {
  spec: ClusterSpec;
  pools: readonly PoolSubject[];
  driver: Driver;
  installation: Installation;
}

/** The rules that a shell takes. The findings of the first two kinds belong to a template or pool. */
export interface Rules {
  config: readonly ((subject: Subject) => Findings)[];
  pool?: readonly ((subject: PoolSubject, cluster: ClusterSubject) => Findings)[];
  cluster?: readonly ((cluster: ClusterSubject) => Findings)[];
  /** Has the last word on one template's or pool's findings. */
  revise?(subject: Subject, findings: Finding[]): Finding[];
  /** Tells drivers apart that have the same fields. Only a cluster's page knows the NodeDriver. */
  driverOf?(schema: DriverSchema, url?: string): Driver;
  /** It comes with the rules, so that a template's form carries none of its code. */
  poolFacts?(subject: PoolSubject, stored: MachinePool | undefined, installation: Installation): PoolFacts;
}
