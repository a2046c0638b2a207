import { error, type Finding } from '../../core/planning';
import type { Node } from './node';

export const CLUSTER = { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster' };
export const MACHINE_CONFIG = { apiVersion: 'rke-machine-config.cattle.io/v1', kind: 'HetznerConfig' };
export const NODE_DRIVER = { apiVersion: 'management.cattle.io/v3', kind: 'NodeDriver' };

/** We know an object by its content too, but Kubernetes only by these two keys. */
export function checkKind(object: Node, expected: Record<'apiVersion' | 'kind', string>): Finding[] {
  const written = object.mapping();
  // What Rancher's API has printed is no manifest.
  if (written.type) return [];
  return Object.entries(expected)
    .filter(([key, value]) => written[key] !== value)
    .map(([key, value]) => {
      const cause = `The ${key} of a ${expected.kind} is ${written[key] ? 'wrong' : 'missing'}, so it cannot be applied.`;
      return error('value-invalid', 'cluster', cause, `Write ${key}: ${value}.`, { about: [key, value] });
    });
}
