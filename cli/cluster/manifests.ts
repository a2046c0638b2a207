import { toYaml } from '../../core/facts';
import {
  addressObjectOf,
  configNameOf,
  objectOf,
  type Cluster,
  type Pool,
  type Recipe,
} from '../../core/planning';
import { MACHINE_CONFIG } from '../input/stored';

export function configManifestOf({ spec, config }: Pool, namespace: string): object {
  return {
    ...MACHINE_CONFIG,
    metadata: { name: configNameOf(spec), ...(namespace && { namespace }) },
    ...config,
  };
}

/** The Cluster comes last, so that all that it names exists when Rancher reads it. */
export function manifestsOf(cluster: Cluster, recipe: Recipe): string {
  const objects = [
    addressObjectOf(recipe, cluster),
    ...cluster.pools.map((pool) => configManifestOf(pool, cluster.namespace)),
    { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', ...objectOf(cluster) },
  ];
  return objects.map((object) => (object ? `---\n${toYaml(object)}` : '')).join('');
}
