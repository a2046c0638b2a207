import { array, object, objects, text, type Json } from '../common/json';
import type { ClusterSpec, MachinePool } from './spec';

function machineLabelsOf({ name, labels, etcdRole, controlPlaneRole, workerRole }: MachinePool): Json {
  const roles = Object.entries({ etcd: etcdRole, 'control-plane': controlPlaneRole, worker: workerRole });
  return {
    'cattle.io/os': 'linux',
    'rke.cattle.io/rke-machine-pool-name': name,
    ...Object.fromEntries(
      roles.filter(([, has]) => has).map(([role]) => [`rke.cattle.io/${role}-role`, 'true']),
    ),
    ...labels,
  };
}

function selects(selector: unknown, labels: Json): boolean {
  const { matchLabels, matchExpressions } = object(selector);
  const holds = ({ key, operator, values }: Json): boolean => {
    const value = labels[text(key)];
    const isMet = /In$/.test(text(operator)) ? array(values).includes(value) : value !== undefined;
    return isMet !== text(operator).includes('Not');
  };
  return (
    Object.entries(object(matchLabels)).every(([key, value]) => labels[key] === String(value)) &&
    objects(matchExpressions).every(holds)
  );
}

/** The spec with only the settings that reach this pool's machines. */
export function specFor(spec: ClusterSpec, pool: MachinePool): ClusterSpec {
  const entries = spec.rkeConfig?.machineSelectorConfig;
  if (!entries?.some(({ machineLabelSelector }) => machineLabelSelector)) return spec;
  const labels = machineLabelsOf(pool);
  const machineSelectorConfig = entries
    .filter(({ machineLabelSelector }) => selects(machineLabelSelector, labels))
    .map(({ config }) => ({ config }));
  return { ...spec, rkeConfig: { ...spec.rkeConfig, machineSelectorConfig } };
}
