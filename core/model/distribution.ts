import { settingValues, type ClusterSpec } from './spec';

export type Distribution = 'rke2' | 'k3s';

export function distributionOf({ kubernetesVersion = '' }: ClusterSpec): Distribution {
  return kubernetesVersion.includes('k3s') ? 'k3s' : 'rke2';
}

/** The 34 of v1.34.10+rke2r1. */
export function minorOf({ kubernetesVersion = '' }: ClusterSpec): number | undefined {
  const [, minor] = /^\s*v?1\.(\d+)/.exec(kubernetesVersion) ?? [];
  return minor ? Number(minor) : undefined;
}

/** The 10 of v1.34.10+rke2r1. */
export function patchOf({ kubernetesVersion = '' }: ClusterSpec): number {
  return Number(/^\s*v?1\.\d+\.(\d+)/.exec(kubernetesVersion)?.[1]);
}

/** `firsts` has the first such patch release of each minor version. All of a later minor version count. */
export function isAtLeast(spec: ClusterSpec, firsts: Record<number, number>): boolean {
  const minor = minorOf(spec) ?? 0;
  return minor > Math.max(...Object.keys(firsts).map(Number)) || patchOf(spec) >= (firsts[minor] ?? Infinity);
}

export const CNIS = ['calico', 'canal', 'cilium', 'flannel'] as const;

/** `k3s` is the Flannel inside K3s. */
export type Cni = (typeof CNIS)[number] | 'k3s';

/** Undefined where the cluster brings its own. Without a choice Rancher takes Calico, unlike RKE2 by itself. */
export function cniOf(spec: ClusterSpec): Cni | undefined {
  if (distributionOf(spec) === 'k3s') {
    return settingValues(spec, 'flannel-backend').includes('none') ? undefined : 'k3s';
  }
  const names = (settingValues(spec, 'cni').join() || 'calico').split(',').map((name) => name.trim());
  return CNIS.find((name) => names.includes(name));
}

/** RKE2 and K3s have the same defaults. */
const DEFAULT_RANGES = { 'cluster-cidr': '10.42.0.0/16', 'service-cidr': '10.43.0.0/16' };

export function clusterRangesOf(spec: ClusterSpec, key: keyof typeof DEFAULT_RANGES): string[] {
  return (settingValues(spec, key).join() || DEFAULT_RANGES[key]).split(',').map((range) => range.trim());
}
