import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { MachinePool } from '../model/spec';

export function configReferenceTo(name: string): MachinePool['machineConfigRef'] {
  return { kind: 'HetznerConfig', name };
}

/** For a Secret or ConfigMap. Without `content` it has no random part, so that a command always prints the same. */
export function nameOfObject(cluster: string, purpose: string, content?: unknown): string {
  const hash = content ? `-${bytesToHex(sha256(JSON.stringify(content))).slice(0, 5)}` : '';
  return `${cluster}-${purpose}${hash}`;
}

/** Rancher reads a Secret or ConfigMap only for the clusters that it names. */
export function metadataFor(
  name: string,
  cluster: { name: string; namespace: string },
): OwnObject['metadata'] {
  const annotations = { 'rke.cattle.io/object-authorized-for-clusters': cluster.name };
  return { name, namespace: cluster.namespace, annotations };
}

/** What Rancher delivers to a cluster's nodes as files. */
export interface OwnObject {
  apiVersion: 'v1';
  kind: 'Secret' | 'ConfigMap';
  metadata: { name: string; namespace: string; annotations: Record<string, string> };
  stringData?: Record<string, string>;
  data?: Record<string, string>;
}

/** Rancher looks for a bare id in the cluster's namespace, where its own credentials never are. */
export function credentialReferenceOf(id: string): string {
  return id.includes(':') ? id : `cattle-global-data:${id.replace(/^cattle-global-data\//, '')}`;
}
