import path from 'node:path';
import compression from 'compression';
import express, { type Express } from 'express';
import { sha256 } from './releases';
import { FRONT_PAGE, type SiteFile } from './site-file';

interface Resource extends SiteFile {
  etag: string;
}

/** Answers for these files and no others. */
export function siteApp(files: SiteFile[], baseUrl: string): Express {
  const routes = new Map<string, Resource>();
  for (const file of files) {
    const resource = { ...file, etag: `W/"${sha256(file.bytes)}"` };
    // A reverse proxy may or may not strip the base URL's path.
    for (const prefix of ['', new URL(baseUrl).pathname.replace(/\/$/, '')]) {
      routes.set(`${prefix}/${encodeURI(resource.path)}`, resource);
      if (resource.path === FRONT_PAGE) routes.set(prefix, resource).set(`${prefix}/`, resource);
    }
  }

  return express()
    .disable('x-powered-by')
    .use(compression())
    .use((request, response) => {
      const resource = routes.get(request.path);
      response.set({
        'Access-Control-Allow-Origin': '*',
        'Cache-Control': 'no-cache',
        'X-Content-Type-Options': 'nosniff',
      });
      if (request.method !== 'GET' && request.method !== 'HEAD') {
        response.set('Allow', 'GET, HEAD').sendStatus(405);
      } else if (!resource) {
        response.sendStatus(404);
      } else {
        const { bytes, etag, pinned } = resource;
        if (pinned) response.set('Cache-Control', 'public, max-age=31536000, immutable');
        response.set('ETag', etag);
        response.type(path.extname(resource.path) || 'txt').send(bytes);
      }
    });
}
