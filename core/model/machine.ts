import { objects, text, valueAt } from '../common/json';

/** One of Cluster API's Machines. Before Rancher 2.15, only administrators may read the HetznerMachine behind it. */
export interface Machine {
  name: string;
  pool: string;
  /** The name of its HetznerMachine, from which the server takes its own. */
  infrastructureName: string;
  /** Known only where Hetzner's cloud controller runs. */
  serverId?: string;
  /** Milliseconds since 1970. */
  createdAt: number;
  hasJoined: boolean;
  isDeleting: boolean;
  /** The end of the driver's log, where it has failed. That can quote the pool's cloud-init. */
  failure?: string;
}

/** The other clusters that the user can see. They may share a project, and their names may begin like ours. */
export interface Neighbours {
  machines: Machine[];
  pools: { cluster: string; pool: string }[];
}

/** Rancher notes it on the HetznerMachine, from where it reaches the Machine and, for a while, the Cluster. */
export function failureOf(resource: unknown): string | undefined {
  const conditions = objects(valueAt(resource, 'status.conditions')).map(({ message }) => text(message));
  const stated = ['status', 'status.deprecated.v1beta1'].map((path) =>
    text(valueAt(resource, `${path}.failureMessage`)),
  );
  return (
    conditions.find((message) => /failed (creating|deleting) server/i.test(message)) ?? stated.find(Boolean)
  );
}

/** Undefined for another driver's machine. */
export function readMachine(resource: unknown): Machine | undefined {
  const at = (path: string): string => text(valueAt(resource, path));
  if (at('spec.infrastructureRef.kind') !== 'HetznerMachine') return undefined;
  const labels = valueAt(resource, 'metadata.labels') as Record<string, string> | undefined;
  return {
    name: at('metadata.name'),
    pool: labels?.['rke.cattle.io/rke-machine-pool-name'] ?? '',
    infrastructureName: at('spec.infrastructureRef.name'),
    serverId: /^hcloud:\/\/(\d+)$/.exec(at('spec.providerID'))?.[1],
    createdAt: Date.parse(at('metadata.creationTimestamp')),
    hasJoined: at('status.nodeRef.name') !== '',
    isDeleting: at('metadata.deletionTimestamp') !== '',
    failure: failureOf(resource),
  };
}
