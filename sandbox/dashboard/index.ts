import express, { type Request } from 'express';
import { TOKEN, type FakeHetzner } from '../hetzner';
import { listen } from '../listen';
import { sendApiError } from '../rancher/api';
import { notFound } from '../rancher/api-error';
import { metaProxy } from '../rancher/proxy';
import { acceptWebSockets } from '../rancher/websocket';
import { poolsOf, seedCluster, type Cluster, type ClusterSeed, type SavedPool } from './clusters';
import { uiPlugins } from './extension';
import { installRancher, KUBERNETES_VERSIONS, soundInstallation } from './installation';
import type { Installation, Site } from './installation';
import { Credentials, norman } from './norman';
import { CLUSTER, Resources, WORKSPACE } from './resources';
import { collectionOf, steve } from './steve';

export type { ClusterSeed, PoolSeed, SavedPool } from './clusters';

export const CLUSTERS_PAGE = '/c/_/manager/provisioning.cattle.io.cluster';

export interface DashboardOptions {
  /** A built Dashboard. */
  hostFolder: string;
  pluginFolder: string;
  rancherVersion: string;
  hetzner: FakeHetzner;
  theme?: Site['theme'];
  /** Where it differs from a sound one. */
  installation?: Partial<Installation>;
  /** Tokens by credential name. One that fits the fake Hetzner by default. */
  credentials?: Record<string, string>;
  /** They use the first credential. */
  clusters?: ClusterSeed[];
  port?: number;
}

export interface Write {
  method: string;
  path: string;
  body: Record<string, unknown>;
}

export interface FakeDashboard {
  origin: string;
  credentials: Credentials;
  /** Every request that saves a cluster, a machine config or a credential. */
  writes: Write[];
  cluster(name: string): Cluster;
  pools(clusterName: string): SavedPool[];
  close(): Promise<void>;
}

function releasesOf(distribution: string): object {
  const suffix = distribution === 'rke2' ? 'rke2r1' : 'k3s1';
  const serverArgs = {
    cni: { type: 'array', default: 'calico', options: ['calico', 'canal', 'cilium'] },
    disable: { type: 'array', options: [] },
    'cluster-cidr': { type: 'string' },
    'service-cidr': { type: 'string' },
  };
  const agentArgs = { 'cloud-provider-name': { type: 'enum', options: ['external'] } };
  const releases = KUBERNETES_VERSIONS.map((version) => `${version}+${suffix}`);
  return collectionOf(
    'release',
    releases.map((id) => ({ id, version: id, type: 'release', serverArgs, agentArgs, charts: {} })),
  );
}

/** A Rancher server, as far as the Dashboard needs one to create and edit Hetzner clusters. */
export async function startDashboard(options: DashboardOptions): Promise<FakeDashboard> {
  const { rancherVersion, theme = 'light', hostFolder } = options;
  const installation = { ...soundInstallation(), ...options.installation };
  const resources = new Resources();
  const credentials = new Credentials(resources);
  const writes: Write[] = [];

  installRancher(resources, { rancherVersion, theme, installation });
  for (const [name, token] of Object.entries(options.credentials ?? { production: TOKEN })) {
    credentials.add(name, token);
  }
  for (const seed of options.clusters ?? []) {
    seedCluster(resources, seed, installation.schema, credentials.all[0]?.id ?? '');
  }

  const proxy = metaProxy({
    allowList: () => installation.whitelistDomains,
    hetznerOrigin: options.hetzner.origin,
    secretOf: (id, field) => (field === 'apiToken' ? credentials.find(id)?.apiToken : undefined),
  });
  const app = express()
    .use('/meta/proxy', proxy)
    .use(express.json({ limit: '1mb' }), ({ method, path, body }, response, next) => {
      if (method !== 'GET' && !/userpreference|selfuser/.test(path)) {
        writes.push({ method, path, body: structuredClone(body) });
      }
      // This header tells the Dashboard that someone is logged in.
      response.set('X-Api-Cattle-Auth', 'true');
      next();
    })
    .get('/rancherversion', (_, response) =>
      response.json({ Version: rancherVersion, RancherPrime: 'false' }),
    )
    .get('/version', (_, response) => response.json({ gitVersion: KUBERNETES_VERSIONS[0] }))
    .get(/^\/v[13]-public\/authproviders/i, (_, response) => response.json(collectionOf('authProvider', [])))
    .get('/v1-rke2-release/releases', (_, response) => response.json(releasesOf('rke2')))
    .get('/v1-k3s-release/releases', (_, response) => response.json(releasesOf('k3s')))
    .use('/v1/uiplugins', uiPlugins(options.pluginFolder))
    .use('/v1', steve(resources, installation))
    .use('/v3', norman(credentials, installation))
    .use(/^\/(v1|v3|k8s|api)\b.*/, ({ originalUrl }: Request) => {
      throw notFound(originalUrl);
    })
    .use(express.static(hostFolder))
    .get('/*page', (_, response) => response.sendFile('index.html', { root: hostFolder }))
    .use(sendApiError);

  const { origin, server, close } = await listen(app, options.port);
  const closeSockets = acceptWebSockets(server);
  const cluster = (name: string): Cluster => resources.get(CLUSTER, `${WORKSPACE}/${name}`) as Cluster;

  return {
    origin,
    credentials,
    writes,
    cluster,
    pools: (name) => poolsOf(resources, cluster(name), installation.schema),
    close(): Promise<void> {
      closeSockets();
      return close();
    },
  };
}
