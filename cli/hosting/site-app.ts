import path from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import express, { type Express } from 'express';
import { sha256 } from './releases';
import { FRONT_PAGE, type SiteFile } from './site-file';

/** Below this, compressing saves no packet. */
const SMALLEST_COMPRESSED = 1024;

/** The best first. Brotli's highest qualities would keep a file's first reader waiting. */
const ENCODERS = {
  br: (bytes: Buffer) =>
    promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (bytes: Buffer) => promisify(gzip)(bytes),
};

type Encoding = keyof typeof ENCODERS;

/** All readers of a file share its bytes, so a slow one costs no more than its socket. */
interface Resource extends SiteFile {
  etag: string;
  encodings: Encoding[];
  /** Each is made when it is first asked for. */
  encoded: Partial<Record<Encoding, Promise<Buffer>>>;
}

function resourceOf(file: SiteFile): Resource {
  const isWorthIt = file.bytes.length >= SMALLEST_COMPRESSED && !file.path.endsWith('.tgz');
  const encodings = isWorthIt ? (Object.keys(ENCODERS) as Encoding[]) : [];
  return { ...file, etag: `W/"${sha256(file.bytes)}"`, encodings, encoded: {} };
}

/** Answers for these files and no others. */
export function siteApp(files: SiteFile[], baseUrl: string): Express {
  const routes = new Map<string, Resource>();
  for (const resource of files.map(resourceOf)) {
    // A reverse proxy may or may not strip the base URL's path.
    for (const prefix of ['', new URL(baseUrl).pathname.replace(/\/$/, '')]) {
      routes.set(`${prefix}/${encodeURI(resource.path)}`, resource);
      if (resource.path === FRONT_PAGE) routes.set(prefix, resource).set(`${prefix}/`, resource);
    }
  }

  return express()
    .disable('x-powered-by')
    .use(async (request, response) => {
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
        const { bytes, encoded, encodings, etag, pinned } = resource;
        const encoding = encodings.find((each) => request.acceptsEncodings(each));
        const body = encoding ? await (encoded[encoding] ??= ENCODERS[encoding](bytes)) : bytes;
        if (encoding) response.set('Content-Encoding', encoding);
        if (pinned) response.set('Cache-Control', 'public, max-age=31536000, immutable');
        response.vary('Accept-Encoding').set('ETag', etag);
        response.type(path.extname(resource.path) || 'txt').send(body);
      }
    });
}
