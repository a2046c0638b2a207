// The names of Rancher's types. They are apart from the store, so that the entry script can have them alone.
export const CLUSTER = 'provisioning.cattle.io.cluster';
export const MACHINE = 'cluster.x-k8s.io.machine';
export const MACHINE_CONFIG = 'rke-machine-config.cattle.io.hetznerconfig';
export const NODE_DRIVER = 'management.cattle.io.nodedriver';
