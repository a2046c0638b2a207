import { toYaml } from '../../core/facts';
import { configNameOf, objectOf, type Cluster } from '../../core/planning';
import { MACHINE_CONFIG } from '../input/stored';

/** The machine configs come first, so that they exist when Rancher reads the Cluster. */
export function manifestsOf(cluster: Cluster): string {
  const configs = cluster.pools.map(({ spec, config }) => ({
    ...MACHINE_CONFIG,
    metadata: { name: configNameOf(spec), namespace: cluster.namespace },
    ...config,
  }));
  const objects = [
    ...configs,
    { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', ...objectOf(cluster) },
  ];
  return objects.map((object) => `---\n${toYaml(object)}`).join('');
}
