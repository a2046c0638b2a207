import type { Config, Engine } from '../driver/config';
import type { Key } from '../driver/fields';
import type { Catalogue } from '../hetzner/catalogue';
import type { HetznerError } from '../hetzner/errors';
import type { Label, NodeLabels } from '../labels/grammar';
import type { Capacity } from '../model/capacity';
import type { Cluster } from '../model/cluster';
import type { ClusterSpec, MachinePool } from '../model/spec';
import type { World } from '../model/world';
import type { OwnResource } from '../recipe/own-resources';
import type { Scripts } from '../recipe/user-data';

/** What follows from a pool's entry in its cluster. A template has none of it. */
interface PoolFacts {
  pool: MachinePool;
  /** The most servers that exist at once, counting autoscaling and a rolling update. */
  nodes: number;
  /** The most that it keeps for good. */
  steadyNodes: number;
  /** The most that it may have now. */
  runningNodes: number;
  /** False where it is not known whether the cluster has been created, so that it may as well have none. */
  isSurelyRunning: boolean;
  capacity?: Capacity;
  /** The keys that Rancher drops before it runs the driver for this pool. */
  droppedKeys: readonly Key[];
}

/** One config as the rules see it. */
export interface Subject extends Pick<World, 'driver' | 'installation' | 'now'>, Partial<PoolFacts> {
  config: Config;
  engine: Engine;
  /** The lists of its project. A rule stays silent about one that is unknown, and names it as a need. */
  catalogue: Catalogue;
  /** The config before this edit. Absent for a new template or pool. */
  stored?: Config;
  nodeLabels?: NodeLabels;
  /** Whether someone has this node label before them in a form, and may want it on the servers. */
  offersLabel(label: Label): boolean;
  /** A template's `engineInstallURL`. */
  dockerInstallUrl?: string;
  /** The server labels that were entered as such, before the node labels were laid over them. */
  ownServerLabels?: readonly string[];
  /** The user's cloud-init, without our scripts. */
  ownUserData: string;
  /** Those that a pool's cloud-init is to have. */
  scripts?: Scripts;
  /** A cloud credential or a write-only token stands in for `apiToken`. */
  hasHiddenToken?: boolean;
  /** It is a clone, and Rancher keeps the original's token to itself. */
  hasLostToken?: boolean;
  /** Hetzner's refusal, and the key of the account that it refused. */
  rejection?: { failure: HetznerError; account: string };
}

export type PoolSubject = Subject & PoolFacts;

/** A cluster as the rules see it. */
export interface ClusterSubject extends Pick<World, 'driver' | 'installation'>, Omit<Cluster, 'pools'> {
  /** Those whose config is at hand. */
  pools: readonly PoolSubject[];
  allPools: Cluster['pools'];
  /** It is a copy of another cluster, and so names that one's machine configs. */
  isClone?: boolean;
  /** The recipe is making it. */
  isBeingMade?: boolean;
  resources?: readonly OwnResource[];
  /** Who may use SSH and the Kubernetes API, as typed. */
  administrators?: string;
  /** Before this edit. */
  storedSpec?: ClusterSpec;
  /** What has been typed for the cloud controller, where a page installs that. */
  controllerToken?: string;
}
