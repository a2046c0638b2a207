import { asYaml, listOf, machineConfig } from './fleet';
import { checkJson } from './reports';

const ALL_ROLES = { etcdRole: true, controlPlaneRole: true, workerRole: true };

const SOUND_CONFIG = {
  serverLocation: 'fsn1',
  serverType: 'cx23',
  image: 'ubuntu-24.04',
  firewalls: ['5001'],
  userDataFromFile: true,
};

export const config = (name: string, change = {}) => machineConfig(name, { ...SOUND_CONFIG, ...change });

/** Its config has the same name. */
export const pool = (name: string, change = {}) => ({
  name,
  quantity: 1,
  ...ALL_ROLES,
  drainBeforeDelete: true,
  machineConfigRef: { kind: 'HetznerConfig', name },
  ...change,
});

export const cluster = (
  name: string,
  machinePools: unknown,
  { spec = {}, rkeConfig = {}, ...rest } = {},
) => ({
  apiVersion: 'provisioning.cattle.io/v1',
  kind: 'Cluster',
  metadata: { name, namespace: 'fleet-default' },
  spec: {
    kubernetesVersion: 'v1.33.4+rke2r1',
    cloudCredentialSecretName: 'cattle-global-data:cc-abcde',
    rkeConfig: { machinePools, ...rkeConfig },
    ...spec,
  },
  ...rest,
});

export const archiveOf = (version: string, repository = 'JonasProgrammer/docker-machine-driver-hetzner') =>
  `https://github.com/${repository}/releases/download/${version}/docker-machine-driver-hetzner_${version}_linux_amd64.tar.gz`;

export const nodeDriver = (metadata = {}, spec = {}) => ({
  apiVersion: 'management.cattle.io/v3',
  kind: 'NodeDriver',
  metadata: { name: 'hetzner', annotations: { privateCredentialFields: 'apiToken' }, ...metadata },
  spec: { active: true, addCloudCredential: true, displayName: 'hetzner', url: archiveOf('5.0.2'), ...spec },
});

export const checkObjects = (objects: unknown[], args?: string[], env?: object) =>
  checkJson(asYaml(listOf(objects)), args, env);

export const codesOf = ({ problems }: any): string[] => problems.map(({ code }: any) => code);

/** Each finding of a report's cluster, as `severity code place`. */
export function placesOf({ problems, pools }: any): string[] {
  const at = (place: string) => (each: any) => `${each.severity} ${each.code} ${place}`;
  return [
    ...problems.map(at('cluster')),
    ...pools.flatMap((each: any) => each.problems.map((it: any) => at(`${each.name}.${it.field}`)(it))),
  ];
}
