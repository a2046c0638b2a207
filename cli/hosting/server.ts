import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isIPv6, type AddressInfo, type Server, type Socket } from 'node:net';
import type { Certificate } from './certificate';
import { packagedReleases } from './releases';
import { buildSite } from './site';
import { siteApp } from './site-app';

/** How long requests under way get to finish when the server stops. */
const GRACE_MS = 3000;

/** Rancher's UI loads a `localhost` URL itself, but sends an IP address through the Rancher server. */
const LOCAL_HOSTS = ['127.0.0.1', '0.0.0.0', '::'];

export interface ServerOptions {
  releasesFolder: string;
  /** 0 picks a free port. */
  port: number;
  host: string;
  /** The address that Rancher uses, without a final slash. By default, the one listened on. */
  baseUrl?: string;
  tls?: Certificate;
}

export interface RunningServer {
  /** The address listened on, without a final slash. */
  url: string;
  /** For a server that was started with one. Open connections keep the old certificate. */
  replaceCertificate(certificate: Certificate): void;
  close(): Promise<void>;
}

/** Verifies the releases and serves them from memory, so that only verified bytes ever leave. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, tls } = options;
  const releases = packagedReleases(options.releasesFolder);

  const secureServer = tls && https.createServer(tls);
  const server = secureServer ?? http.createServer();
  const close = closerOf(server);
  await once(server.listen(options.port, host), 'listening');
  const hostName = LOCAL_HOSTS.includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  const url = `${tls ? 'https' : 'http'}://${hostName}:${(server.address() as AddressInfo).port}`;

  // The site holds its own address, which for port 0 is known only now.
  const address = { baseUrl: options.baseUrl ?? url, isGuessed: !options.baseUrl };
  const site = buildSite(releases, address).then((files) => siteApp(files, address.baseUrl));
  server.on('request', (request, response) => site.then((app) => app(request, response)));
  await site.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url, close, replaceCertificate: (certificate) => secureServer?.setSecureContext(certificate) };
}

/** Keeps its own list, because `closeAllConnections` misses those that have not finished their handshake. */
function closerOf(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  return async () => {
    const deadline = setTimeout(() => sockets.forEach((socket) => socket.destroy()), GRACE_MS);
    await once(server.close(), 'close');
    clearTimeout(deadline);
  };
}
