import { dump } from 'js-yaml';
import type { Json } from '../common/json';

import type { Setting } from './setting';

// RKE1's `services` as RKE2's settings.

const COMPONENTS = {
  kubeApi: 'kube-apiserver',
  kubeController: 'kube-controller-manager',
  scheduler: 'kube-scheduler',
  kubeproxy: 'kube-proxy',
  etcd: 'etcd',
  kubelet: 'kubelet',
};

const AUDIT_FLAGS = {
  maxAge: 'audit-log-maxage',
  maxBackup: 'audit-log-maxbackup',
  maxSize: 'audit-log-maxsize',
  format: 'audit-log-format',
};

/** What RKE1 logs when the audit log has no policy. */
const DEFAULT_POLICY = { rules: [{ level: 'Metadata' }] };

function argumentsOf(service: Setting): string[] {
  const single = service.at('extraArgs').entries();
  const repeated = service.at('extraArgsArray').entries();
  const all = [
    ...single,
    ...repeated.flatMap(([flag, list]) => list.items().map((item) => [flag, item] as const)),
  ];
  return all.map(([flag, setting]) => {
    const value = setting.scalar();
    if (value.startsWith('/')) setting.report('warning', 'This path has to exist on the new nodes.');
    return `${flag}=${value}`;
  });
}

function mountsOf(service: Setting): string[] {
  return service
    .at('extraBinds')
    .items()
    .map((item) => {
      const [source, target = source, modes = ''] = item.text().split(':');
      const mode = modes.split(',').find((each) => each === 'ro' || each === 'rw') ?? '';
      if (mode !== modes) item.report('changed', `RKE2 has only the modes ro and rw, not ${modes}.`);
      return [source, target, mode].filter(Boolean).join(':');
    });
}

/** Rancher writes the text of `audit-policy-file` to a file on the control-plane nodes. */
function auditOf(auditLog: Setting): { policy?: string; flags: string[] } {
  if (!auditLog.at('enabled').boolean()) return { flags: [] };
  const own = auditLog.at('configuration.policy').copy() ?? DEFAULT_POLICY;
  const flags = Object.entries(AUDIT_FLAGS).flatMap(([key, flag]) => {
    const value = auditLog.at(`configuration.${key}`).scalar();
    return value && value !== '0' ? `${flag}=${value}` : [];
  });
  auditLog.report('changed', 'The log is now in /var/lib/rancher/rke2/server/logs.');
  const policy = { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', ...own };
  return { policy: dump(policy, { lineWidth: -1, noRefs: true }), flags };
}

export function serviceSettingsOf(services: Setting): Json {
  const text = (path: string): string => services.at(path).text();
  const serviceRanges = ['kubeApi', 'kubeController'].map((key) => text(`${key}.serviceClusterIpRange`));
  const audit = auditOf(services.at('kubeApi.auditLog'));
  const settings: Json = {
    'cluster-cidr': text('kubeController.clusterCidr'),
    'service-cidr': serviceRanges.find(Boolean),
    'service-node-port-range': text('kubeApi.serviceNodePortRange'),
    'cluster-dns': text('kubelet.clusterDnsServer'),
    'cluster-domain': text('kubelet.clusterDomain'),
    'audit-policy-file': audit.policy,
  };
  for (const [key, component] of Object.entries(COMPONENTS)) {
    const service = services.at(key);
    if (!service.isSet) continue;
    settings[`${component}-arg`] = [...(key === 'kubeApi' ? audit.flags : []), ...argumentsOf(service)];
    if (key === 'kubelet') continue;
    settings[`${component}-extra-env`] = service.at('extraEnv').texts();
    settings[`${component}-extra-mount`] = mountsOf(service);
  }
  services.at('kubelet.extraBinds').leave('dropped', "RKE2's kubelet runs on the host, and sees its files.");
  services.at('kubeApi.secretsEncryptionConfig').leave('dropped', 'RKE2 encrypts Secrets by itself.');
  return settings;
}
