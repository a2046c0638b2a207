import { LATEST_RELEASE, schemaOf, type DriverSchema } from '../driver';
import { HETZNER_HOST } from '../hetzner';
import { MANAGEMENT, CLUSTER, WORKSPACE, type Resources } from './resources';

/** How the node driver was added to Rancher. */
export interface Installation {
  name: string;
  /** Rancher takes it from the binary's name, and names the machine config type after it. */
  displayName: string;
  annotations: Record<string, string>;
  addCloudCredential: boolean;
  whitelistDomains: string[];
  schema: DriverSchema;
}

export const USER_ID = 'u-admin';
export const KUBERNETES_VERSIONS = ['v1.33.1', 'v1.32.5'];

export function soundInstallation(): Installation {
  return {
    name: 'hetzner',
    displayName: 'hetzner',
    annotations: {
      privateCredentialFields: 'apiToken',
      'nodedriver.cattle.io/file-to-field-aliases': 'userData:userData',
    },
    addCloudCredential: true,
    whitelistDomains: [HETZNER_HOST],
    schema: schemaOf(LATEST_RELEASE),
  };
}

export interface Site {
  rancherVersion: string;
  theme: 'light' | 'dark';
  installation: Installation;
}

function settingsOf({ rancherVersion }: Site): Record<string, string> {
  const agentDefaults = ['cluster', 'fleet'].flatMap((agent) =>
    ['priority-class', 'pod-disruption-budget'].map((kind) => [`${agent}-agent-default-${kind}`, '{}']),
  );
  return {
    'first-login': 'false',
    'eula-agreed': '2026-01-01',
    'server-version': rancherVersion,
    'server-url': 'https://rancher.example.test',
    'system-default-registry': '',
    'rke2-default-version': `${KUBERNETES_VERSIONS[0]?.slice(1)}+rke2r1`,
    'k3s-default-version': `${KUBERNETES_VERSIONS[0]?.slice(1)}+k3s1`,
    'ui-content-enabled': 'false',
    'ui-performance': '',
    'ui-pl': 'rancher',
    ...Object.fromEntries(agentDefaults),
  };
}

/** What a Rancher holds before anyone creates a cluster, as far as the Dashboard insists on it. */
export function installRancher(resources: Resources, site: Site): void {
  const add = (type: string, name: string, fields: object = {}, metadata: object = {}): void =>
    void resources.put(type, { ...fields, metadata: { name, ...metadata } });
  const { name, annotations, schema, ...driver } = site.installation;
  const version = JSON.stringify(site.rancherVersion);

  for (const [setting, value] of Object.entries(settingsOf(site))) {
    add(`${MANAGEMENT}.setting`, setting, { value, default: value });
  }
  for (const feature of ['multi-cluster-management', 'rke2', 'uiextension', 'provisioningv2']) {
    // Cluster Management stays blank without `lockedValue`.
    const status = { default: true, lockedValue: null };
    add(`${MANAGEMENT}.feature`, feature, { spec: { value: true }, status });
  }
  add(
    `${MANAGEMENT}.nodedriver`,
    name,
    { spec: { ...driver, active: true, builtin: false } },
    { annotations },
  );
  add(`${MANAGEMENT}.cluster`, 'local', {
    spec: { displayName: 'local', internal: true, fleetWorkspaceName: 'fleet-local' },
    status: {
      conditions: [{ type: 'Ready', status: 'True' }],
      provider: 'k3s',
      driver: 'imported',
      info: { provisioningClusterRef: { name: 'local', namespace: 'fleet-local' } },
    },
  });
  const ready = { clusterName: 'local', ready: true, conditions: [] };
  add(CLUSTER, 'local', { spec: {}, status: ready }, { namespace: 'fleet-local' });
  add(`${MANAGEMENT}.fleetworkspace`, WORKSPACE);
  add('namespace', WORKSPACE);
  const one = { summary: { count: 1 } };
  add('count', 'count', { counts: { [`${MANAGEMENT}.cluster`]: one, [CLUSTER]: one } });
  add(`${MANAGEMENT}.user`, USER_ID, { username: 'admin', principalIds: [`local://${USER_ID}`] });
  add('userpreference', USER_ID, {
    data: { 'seen-whatsnew': version, 'read-whatsnew': version, theme: `"ui-${site.theme}"` },
  });
}
