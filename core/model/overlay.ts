import { array, number, text, valueAt } from '../common/json';
import { cniOf, minorOf, patchOf, type Cni } from './distribution';
import { hasFlannelInterface, type NodeAddress } from './node-address';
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

export function chartValueAt({ rkeConfig }: ClusterSpec, path: string): unknown {
  return valueAt(rkeConfig?.chartValues, path);
}

export function mtuOf(spec: ClusterSpec, cni: Cni): number | undefined {
  const { mtu } = OVERLAYS[cni];
  return mtu && (number(chartValueAt(spec, mtu.path)) || mtu.fallback);
}

/** The ranges to which Calico is held. A node that has an address in none of them gets no pod network. */
export function calicoRangesOf(spec: ClusterSpec): string[] {
  const path = `${OVERLAYS.calico.interfacePath}.cidrs`;
  return cniOf(spec) === 'calico' ? array(chartValueAt(spec, path)).map(text) : [];
}

function isPrivateInterface(name: unknown): boolean {
  return text(name) !== '' && !/^\^?eth0\$?$/.test(text(name));
}

/** Whether pods' traffic takes the network, on a server that has a public address too. */
export function isOverlayPrivate(spec: ClusterSpec, { kind, script }: NodeAddress): boolean {
  const at = (path: string): unknown => chartValueAt(spec, path);
  const cni = cniOf(spec);
  if (cni === 'k3s') return hasFlannelInterface(spec) || (kind === 'private' && script.setsFlannelInterface);
  // Flannel tries the pattern only if it finds no interface of the name.
  if (cni === 'canal')
    return isPrivateInterface(at('rke2-canal.flannel.iface') || at('rke2-canal.flannel.regexIface'));
  if (cni === 'flannel') {
    const names = array(at('rke2-flannel.flannel.args')).map(
      (each) => /^--iface[\w-]*=(.+)/.exec(text(each))?.[1],
    );
    return names.some(isPrivateInterface);
  }
  if (cni !== 'calico') return kind === 'private';

  const method = (name: string): unknown => at(`${OVERLAYS.calico.interfacePath}.${name}`);
  if (method('kubernetes')) return kind === 'private';
  const isPointed =
    isPrivateInterface(method('interface')) || /^(10|172|192)\./.test(text(method('canReach')));
  return isPointed || calicoRangesOf(spec).length > 0 || text(method('skipInterface')).includes('eth');
}
