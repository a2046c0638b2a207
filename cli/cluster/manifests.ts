import { toYaml } from '../../core/facts';
import {
  addressObjectOf,
  configNameOf,
  objectOf,
  type Cluster,
  type Pool,
  type Recipe,
} from '../../core/planning';
import { CLUSTER, MACHINE_CONFIG } from '../input/kinds';

export function configManifestOf({ spec, config }: Pool, namespace: string): object {
  const { apiVersion, kind } = MACHINE_CONFIG;
  const name = configNameOf(spec);
  // Keys after a spread take V8 many times as long.
  return { apiVersion, kind, metadata: namespace ? { name, namespace } : { name }, ...config };
}

/** The Cluster comes last, so that all that it names exists when Rancher reads it. */
export function manifestsOf(cluster: Cluster, recipe: Recipe): string {
  // The version comes last, so that a file that is cut short anywhere in the Cluster has an error.
  const { kubernetesVersion, ...rest } = cluster.spec;
  const spec = { ...rest, kubernetesVersion };
  const objects = [
    addressObjectOf(recipe, cluster),
    ...cluster.pools.map((pool) => configManifestOf(pool, cluster.namespace)),
    { apiVersion: CLUSTER.apiVersion, kind: CLUSTER.kind, ...objectOf(cluster), spec },
  ];
  return objects.map((object) => (object ? `---\n${toYaml(object)}` : '')).join('');
}
