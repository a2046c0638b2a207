import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { request } from './http';

const TYPES = {
  'component.js': /^(text|application)\/javascript/,
  'component.css': /^text\/css/,
  'hetzner.svg': /^image\/svg\+xml/,
  'release.json': /^application\/json/,
  SHA256SUMS: /^text\/plain/,
};

/** What Rancher needs from any host of the site, be it `serve` or a web server. */
export async function assertHostsReleases(assert: Assert, baseUrl: string, releasesFolder: string) {
  const { origin, pathname } = new URL(`${baseUrl}/`);
  const get = (file: string, headers = {}) => request(origin, pathname + file, { headers });

  for (const [name, type] of Object.entries(TYPES)) {
    const { status, headers, body } = await get(`0.1.0/${name}`);
    assert.strictEqual(status, 200, name);
    assert.true(type.test(headers['content-type']!), `${name} is ${headers['content-type']}`);
    assert.strictEqual(headers['cache-control'], 'public, max-age=31536000, immutable');
    assert.strictEqual(headers['x-content-type-options'], 'nosniff');
    assert.true(body.equals(readFileSync(path.join(releasesFolder, '0.1.0', name))));
  }

  const packed = await get('0.3.0/component.js', { 'Accept-Encoding': 'gzip' });
  assert.strictEqual(packed.headers['content-encoding'], 'gzip');
  assert.true(gunzipSync(packed.body).equals(readFileSync(path.join(releasesFolder, '0.3.0/component.js'))));

  for (const changing of ['', 'index.yaml', 'healthz', 'assets/hetzner-0.3.0.tgz']) {
    const { status, headers } = await get(changing);
    assert.deepEqual([status, headers['cache-control']], [200, 'no-cache'], `/${changing}`);
  }
  for (const absent of ['latest/component.js', 'component.js', '0.1.0', '0.1.0/', '0.2.0/component.js']) {
    const { status, headers } = await get(absent);
    assert.strictEqual(status, 404, absent);
    assert.false(String(headers['cache-control']).includes('immutable'), 'a later release can take the path');
  }
}
