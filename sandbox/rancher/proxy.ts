import { request as httpRequest } from 'node:http';
import express, { type Request, type RequestHandler, type Response } from 'express';
import { HETZNER_HOST } from '../hetzner';

export interface ProxyOptions {
  /** The node driver's whitelistDomains. Asked on every request. */
  allowList(): string[];
  /** Where the fake Hetzner listens. */
  hetznerOrigin: string;
  /** One field of a cloud credential, or undefined if there is no such credential or field. */
  secretOf(credentialId: string, field: string): string | undefined;
  /** Folders that stand for web hosts, by URL without the scheme: `drivers.example.test/hetzner`. */
  folders?: Record<string, string>;
}

const SAFETY_HEADERS = {
  'X-Content-Type-Options': 'nosniff',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
};

/** An exact host, `*` for any beginning, or `%` for one label. */
export function isAllowed(host: string, allowList: string[]): boolean {
  const labels = host.split('.');

  return allowList.some((pattern) => {
    if (pattern.startsWith('*')) return host.endsWith(pattern.slice(1));
    const wanted = pattern.split('.');
    return wanted.length === labels.length && wanted.every((label, at) => [labels[at], '%'].includes(label));
  });
}

/**
 * Rancher's cookies are stripped, but for a cloud credential, whose branch returns before that step. If the credential
 * cannot be read, the request leaves with the Authorization that it came with.
 */
function accessOf(request: Request, { secretOf }: ProxyOptions): Record<string, string | undefined> {
  const [own, authorization] = [request.get('X-API-Auth-Header'), request.get('Authorization')];
  const stored = request.get('X-API-CattleAuth-Header')?.match(/^Bearer credID=(\S+) passwordField=(\S+)$/i);
  if (own || !stored) return { authorization: own ?? authorization };
  const secret = secretOf(stored[1] ?? '', stored[2] ?? '');
  return { authorization: secret ? `Bearer ${secret}` : authorization, cookie: request.get('Cookie') };
}

/** Go's reverse proxy answers alike for a host that is not allowed and for one that is down. */
function badGateway(response: Response): void {
  if (!response.headersSent) response.status(502);
  response.end();
}

function forwardToHetzner(request: Request, response: Response, path: string, options: ProxyOptions): void {
  const sent = {
    via: '1.1 rancher',
    'content-type': request.get('Content-Type'),
    ...accessOf(request, options),
  };
  const headers = Object.fromEntries(Object.entries(sent).filter(([, value]) => value));
  const upstream = httpRequest(options.hetznerOrigin, { path, method: request.method, headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode ?? 502, { ...reply.headers, ...SAFETY_HEADERS }));
  });

  request.pipe(upstream.on('error', () => badGateway(response)));
  response.on('close', () => upstream.destroy());
}

/** Rancher's `/meta/proxy`, to be mounted there. It reaches the fake Hetzner and the folders, nothing else. */
export function metaProxy(options: ProxyOptions): RequestHandler {
  const hosts = express.Router();
  for (const [prefix, folder] of Object.entries(options.folders ?? {})) {
    const files = express.static(folder, { setHeaders: (response) => response.set(SAFETY_HEADERS) });
    hosts.use(`/${prefix}`, files, (_: Request, response: Response) => void response.sendStatus(404));
  }

  return (request, response): void => {
    const [, host = '', path = ''] = request.url.match(/^\/(?:https?:\/+)?([^/:?]*)(?::\d+)?(.*)$/) ?? [];
    if (!isAllowed(host, options.allowList())) return badGateway(response);
    if (host === HETZNER_HOST) return forwardToHetzner(request, response, path, options);

    request.url = `/${host}${path}`;
    hosts(request, response, () => badGateway(response));
  };
}
