import { poolsOf } from '../../core/cluster/spec';
import type { WholeCluster } from '../../core/recipe/whole-cluster';
import { MACHINE_CONFIG } from '../input/stored';
import { toYaml } from '../yaml';

export function machineConfigsOf({ namespace, spec, configs }: WholeCluster): object[] {
  return poolsOf(spec).map(({ machineConfigRef }, index) => ({
    ...MACHINE_CONFIG,
    metadata: { name: machineConfigRef?.name, namespace },
    ...configs[index],
  }));
}

/** The machine configs come first, so that they exist when Rancher reads the Cluster. */
export function manifestsOf(cluster: WholeCluster): string {
  const { name, namespace, labels, spec } = cluster;
  const metadata = { name, namespace, ...(labels && { labels }) };
  const objects = [
    ...machineConfigsOf(cluster),
    { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata, spec },
  ];
  return objects.map((object) => `---\n${toYaml(object)}`).join('');
}
