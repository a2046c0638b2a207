import { array, number, text } from '../common/json';
import { cniOf, minorOf, patchOf, type Cni } from './distribution';
import { hasFlannelInterface, type NodeAddress } from './node-address';
import type { PodNetwork } from './pod-network';
import type { ClusterSpec } from './spec';

/** A Hetzner network carries packets of this size. */
export const PRIVATE_MTU = 1450;
const VXLAN_OVERHEAD = 50;

interface OverlaySettings {
  title: string;
  /** Under `chartValues`: what points it at a network. */
  interfacePath?: string;
  mtu?: { path: string; largest: number; fallback?: number };
}

export const OVERLAYS: Record<Cni, OverlaySettings> = {
  calico: {
    title: 'Calico',
    interfacePath: 'rke2-calico.installation.calicoNetwork.nodeAddressAutodetectionV4',
    mtu: { path: 'rke2-calico.installation.calicoNetwork.mtu', largest: PRIVATE_MTU - VXLAN_OVERHEAD },
  },
  canal: {
    title: 'Canal',
    interfacePath: 'rke2-canal.flannel.regexIface',
    mtu: { path: 'rke2-canal.calico.vethuMTU', largest: PRIVATE_MTU - VXLAN_OVERHEAD, fallback: 1450 },
  },
  cilium: { title: 'Cilium', mtu: { path: 'rke2-cilium.MTU', largest: PRIVATE_MTU } },
  flannel: { title: 'Flannel', interfacePath: 'rke2-flannel.flannel.args' },
  k3s: { title: 'Flannel' },
};

export const CILIUM_TOLERATIONS = 'rke2-cilium.operator.tolerations';

/** The patch releases, by minor version, whose Cilium operator tolerates neither etcd's taint nor an external provider's. */
const INTOLERANT_CILIUM: Record<number, number[]> = { 31: [12, 13], 32: [8, 9], 33: [4, 5], 34: [1] };

export function hasIntolerantCilium(spec: ClusterSpec): boolean {
  const isAffected = INTOLERANT_CILIUM[minorOf(spec) ?? 0]?.includes(patchOf(spec));
  return cniOf(spec) === 'cilium' && (isAffected || spec.kubernetesVersion === 'v1.30.14+rke2r4');
}

/** A path under `chartValues`, as one within its chart's values. */
export function withinChart(path: string): string {
  return path.slice(path.indexOf('.') + 1);
}

export function mtuOf({ cni, at }: PodNetwork): number | undefined {
  const { mtu } = OVERLAYS[cni];
  return mtu && (number(at(withinChart(mtu.path))) || mtu.fallback);
}

function calicoMethodOf({ cni, at }: PodNetwork, name: string): unknown {
  return cni === 'calico' ? at(`installation.calicoNetwork.nodeAddressAutodetectionV4.${name}`) : undefined;
}

/** The ranges to which Calico is held. A node that has an address in none of them gets no pod network. */
export function calicoRangesOf(network: PodNetwork): string[] {
  return array(calicoMethodOf(network, 'cidrs')).map(text);
}

/** Whether pods' traffic takes the network, on a server that has a public address too. */
export function isOverlayPrivate(
  network: PodNetwork,
  spec: ClusterSpec,
  { kind, script }: NodeAddress,
): boolean {
  const { cni, interfaces: [first] = [] } = network;
  if (cni === 'k3s') return hasFlannelInterface(spec) || (kind === 'private' && script.setsFlannelInterface);
  if (cni === 'cilium' || calicoMethodOf(network, 'kubernetes')) return kind === 'private';
  return (
    (first !== undefined && !/^\^?eth0\$?$/.test(first)) ||
    /^(10|172|192)\./.test(text(calicoMethodOf(network, 'canReach'))) ||
    calicoRangesOf(network).length > 0 ||
    text(calicoMethodOf(network, 'skipInterface')).includes('eth')
  );
}
