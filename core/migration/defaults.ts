import type { Defaults } from './setting';

// What Rancher fills in by itself. Such a value is not worth a line in the report.

export const CLUSTER_DEFAULTS: Defaults = {
  dockerRootDir: '/var/lib/docker',
};

export const ENGINE_DEFAULTS: Defaults = {
  addonJobTimeout: 45,
  'authorization.mode': 'rbac',
  'dns.provider': 'coredns',
  enableCriDockerd: true,
  ignoreDockerVersion: true,
  'ingress.defaultIngressClass': true,
  'monitoring.provider': 'metrics-server',
  'monitoring.replicas': 1,
  'network.options.flannel_backend_type': 'vxlan',
  'services.etcd.backupConfig.timeout': 300,
  'services.etcd.creation': '12h',
  'services.etcd.retention': '72h',
};
