import { object, text, valueAt } from '../../core/facts';
import { failureOf, readMachine, type Machine } from '../../core/planning';
import type { Node } from './node';

const CLUSTER_LABELS = ['cluster.x-k8s.io/cluster-name', 'rke.cattle.io/cluster-name'];

interface OfCluster {
  namespace: string;
  cluster: string;
}

/** What Rancher knows of its clusters' nodes, and what those clusters know of their volumes. */
export interface Running {
  /** Whether the input has any Machine, of whichever driver. */
  hasMachines: boolean;
  machines: (Machine & OfCluster)[];
  /** From the HetznerMachines. */
  failures: (Pick<Machine, 'name' | 'failure'> & OfCluster)[];
  volumeIds: string[];
}

export function noneRunning(): Running {
  return { hasMachines: false, machines: [], failures: [], volumeIds: [] };
}

function clusterOf(node: Node): OfCluster {
  const labels = object(valueAt(node.value, 'metadata.labels'));
  const names = [valueAt(node.value, 'spec.clusterName'), ...CLUSTER_LABELS.map((key) => labels[key])];
  return {
    namespace: text(valueAt(node.value, 'metadata.namespace')),
    cluster: names.map(text).find(Boolean) ?? '',
  };
}

/** False for any other kind. Rancher's `/v1` puts the group before each. */
export function addRunning(running: Running, node: Node, kind: string): boolean {
  const at = (path: string): string => text(valueAt(node.value, path));
  if (/^(cluster\.x-k8s\.io\.)?machine$/.test(kind)) {
    running.hasMachines = true;
    const machine = readMachine(node.value);
    if (machine) running.machines.push(Object.assign(machine, clusterOf(node)));
  } else if (/(^|\.)hetznermachine$/.test(kind)) {
    const failure = failureOf(node.value);
    if (failure) running.failures.push({ name: at('metadata.name'), failure, ...clusterOf(node) });
  } else if (kind === 'persistentvolume') {
    if (at('spec.csi.driver') === 'csi.hetzner.cloud') running.volumeIds.push(at('spec.csi.volumeHandle'));
  } else {
    return false;
  }
  return true;
}
