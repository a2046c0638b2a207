import type { Installation } from '../cluster/installation';
import type { ClusterFacts, ClusterSpec } from '../cluster/spec';
import type { Edits } from '../edit/edits';
import type { Member, World } from '../edit/member';

export interface Cluster extends ClusterFacts {
  /** Absent for a new cluster. */
  stored?: ClusterSpec;
  current: ClusterSpec;
}

/** What Rancher holds, and what its own controls have made of it: one template, or a cluster with its pools. */
export interface Page {
  members: readonly Member[];
  cluster?: Cluster;
}

export interface Input extends World, Page {
  installation: Installation;
  /** By member id. */
  edits: ReadonlyMap<string, Edits>;
}
