import type { MachinePool } from '../model/spec';

export function configReferenceTo(name: string): MachinePool['machineConfigRef'] {
  return { kind: 'HetznerConfig', name };
}

/** Unlike the form's it has no random part, so that the same command prints the same file. */
export function secretNameOf(cluster: string): string {
  return `${cluster}-hcloud`;
}

/** Rancher looks for a bare id in the cluster's namespace, where its own credentials never are. */
export function credentialReferenceOf(id: string): string {
  return id.includes(':') ? id : `cattle-global-data:${id.replace(/^cattle-global-data\//, '')}`;
}
