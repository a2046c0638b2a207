import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { schemaOf, type DriverSchema } from '../../../sandbox/driver';
import type { ApiServer } from './api-server';

// Rancher's definitions are not ours to publish, so they are read from beside the repository.
const DEFINITIONS = resolve(__dirname, '../../../../shared/data/rancher/crds.yaml');

export const HAS_RANCHER_TYPES = existsSync(DEFINITIONS);

const GROUP = 'rke-machine-config.cattle.io';

/** Rancher makes this one itself, from the driver's flags. */
function machineConfigDefinition(schema: DriverSchema): object {
  const properties = Object.entries(schema).map(([key, field]) => {
    const type = field.type === 'array[string]' ? { type: 'array', items: { type: 'string' } } : field;
    return [key, { ...type, nullable: true }];
  });
  const openAPIV3Schema = { type: 'object', properties: Object.fromEntries(properties) };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `hetznerconfigs.${GROUP}` },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind: 'HetznerConfig', plural: 'hetznerconfigs' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

/** Gives a server Rancher's types, HetznerConfig for a driver release, and the namespace of clusters. */
export function installRancherTypes({ kubectl }: ApiServer, release = '5.0.2'): void {
  const results = [
    kubectl(
      ['create', '-f', DEFINITIONS, '-f', '-'],
      JSON.stringify(machineConfigDefinition(schemaOf(release))),
    ),
    kubectl(['create', 'namespace', 'fleet-default']),
    kubectl(['wait', '--for=condition=Established', '--timeout=120s', '--all', 'customresourcedefinitions']),
  ];
  const failed = results.find(({ status }) => status !== 0);
  if (failed) throw new Error(failed.stderr);
}
