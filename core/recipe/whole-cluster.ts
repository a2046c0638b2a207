import type { ClusterSpec, MachinePool } from '../cluster/spec';
import type { Config } from '../driver/config';
import type { Recipe } from './recipe';

/** A cluster that is to be written to a file. */
export interface WholeCluster {
  name: string;
  namespace: string;
  labels?: Record<string, string>;
  spec: ClusterSpec;
  /** In the order of the pools. */
  configs: Config[];
  recipe: Recipe;
}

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
