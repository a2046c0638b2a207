import { text, valueAt } from '../../core/facts';
import type { Node } from './node';

/** As they were read, from kubectl or from `/v3`. */
export interface Rke1Objects {
  clusters: Node[];
  pools: Node[];
}

/** `/v3` flattens `spec` into the object, and renames some keys. */
function specValue({ value }: Node, key: string, apiKey = key): unknown {
  return valueAt(value, `spec.${key}`) ?? valueAt(value, apiKey);
}

/** The management API has a Cluster for every RKE2 and imported cluster too. */
export function isRke1Cluster(node: Node, kind: string): boolean {
  return /\bcluster$/.test(kind) && Boolean(specValue(node, 'rancherKubernetesEngineConfig'));
}

export function isRke1Pool(node: Node, kind: string): boolean {
  return /\bnodepool$/.test(kind) && templateIdOf(node) !== '';
}

export function displayNameOf(cluster: Node): string {
  return text(specValue(cluster, 'displayName', 'name'));
}

export function clusterIdOf(pool: Node): string {
  return text(specValue(pool, 'clusterName', 'clusterId') ?? valueAt(pool.value, 'metadata.namespace'));
}

export function templateIdOf(pool: Node): string {
  return text(specValue(pool, 'nodeTemplateName', 'nodeTemplateId'));
}
