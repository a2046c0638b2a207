import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isIPv6, type AddressInfo } from 'node:net';
import path from 'node:path';
import compression from 'compression';
import express, { type Express } from 'express';
import { readReleases } from './releases';
import { buildSite } from './site';
import type { SiteFile } from './site-file';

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
  /** The certificate chain and its key, as PEM. */
  tls?: { cert: string | Buffer; key: string | Buffer };
}

export interface RunningServer {
  /** The address listened on, without a final slash. */
  url: string;
  close(): Promise<void>;
}

/** Verifies the releases and serves them from memory, so that only verified bytes ever leave. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, tls } = options;
  const releases = readReleases(options.releasesFolder);

  const server = tls ? https.createServer(tls) : http.createServer();
  await once(server.listen(options.port, host), 'listening');
  const hostName = LOCAL_HOSTS.includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  const url = `${tls ? 'https' : 'http'}://${hostName}:${(server.address() as AddressInfo).port}`;

  const close = async (): Promise<void> => {
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await once(server.close(), 'close');
    clearTimeout(deadline);
  };

  // The site holds its own address, which for port 0 is known only now.
  const baseUrl = options.baseUrl ?? url;
  const site = buildSite(releases, baseUrl).then((files) => siteApp(files, baseUrl));
  server.on('request', (request, response) => site.then((app) => app(request, response)));
  await site.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url, close };
}

function siteApp(files: SiteFile[], baseUrl: string): Express {
  const routes = new Map<string, SiteFile>();
  // A reverse proxy may or may not strip the base URL's path.
  for (const prefix of ['', new URL(baseUrl).pathname.replace(/\/$/, '')]) {
    for (const file of files) {
      routes.set(`${prefix}/${encodeURI(file.path)}`, file);
      if (file.path === 'index.html') routes.set(prefix, file).set(`${prefix}/`, file);
    }
  }

  return express()
    .disable('x-powered-by')
    .use(compression())
    .use((request, response) => {
      const file = routes.get(request.path);
      response.set({
        'Access-Control-Allow-Origin': '*',
        'Cache-Control': 'no-cache',
        'X-Content-Type-Options': 'nosniff',
      });
      if (request.method !== 'GET' && request.method !== 'HEAD') {
        response.set('Allow', 'GET, HEAD').sendStatus(405);
      } else if (!file) {
        response.sendStatus(404);
      } else {
        if (file.pinned) response.set('Cache-Control', 'public, max-age=31536000, immutable');
        response.type(path.extname(file.path) || 'txt').send(file.bytes);
      }
    });
}
