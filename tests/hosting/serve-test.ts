import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { module, test } from 'qunit';
import { startServer } from '../../cli/hosting/server';
import { cli, exec, makePackage, PACKAGE_FOLDER, serve } from '../cli/support/command';
import { request } from './support/http';
import { sha256, writeFiles, writeReleases } from '../cli/support/releases';
import { assertHostsReleases } from './support/site';

const RELEASES = path.join(PACKAGE_FOLDER, 'dist');
const LOOPBACK = { port: 0, host: '127.0.0.1' };

module('serve', () => {
  test('serves every release with the headers that Rancher needs', async (assert) => {
    const { url, stop } = await serve();
    await assertHostsReleases(assert, url, RELEASES).finally(stop);
  });

  test('answers with or without the path of the base URL', async (assert) => {
    const { url, stop } = await serve(['--base-url', 'https://example.com/ui/hetzner/']);
    try {
      await assertHostsReleases(assert, `${url}/ui/hetzner`, RELEASES);
      await assertHostsReleases(assert, url, RELEASES);
      assert.strictEqual((await request(url, '/ui/hetzner')).status, 200, 'no redirect to add a slash');
    } finally {
      await stop();
    }
  });

  test('serves only what the checksums list, as it was at the start', async (assert) => {
    const releasesFolder = writeFiles(writeReleases(), {
      'notes.txt': 'private',
      '0.1.0/extra.js': 'private',
    });
    const { url, close } = await startServer({ releasesFolder, ...LOOPBACK });
    writeFiles(releasesFolder, { '0.1.0/component.css': 'changed' });

    for (const outside of [
      '/notes.txt',
      '/0.1.0/extra.js',
      '/0.1.0/../notes.txt',
      '/0.1.0/..%2fnotes.txt',
      '/%',
    ]) {
      assert.strictEqual((await request(url, outside)).status, 404, outside);
    }
    assert.strictEqual(
      String((await request(url, '/0.1.0/component.css?v=1')).body),
      '.hetzner { margin: 0 }\n',
    );
    await close();
  });

  test('answers HEAD and conditional requests, and refuses writes', async (assert) => {
    const { url, close } = await startServer({ releasesFolder: RELEASES, ...LOOPBACK });
    const head = await request(url, '/index.yaml', { method: 'HEAD' });
    const again = await request(url, '/index.yaml', { headers: { 'If-None-Match': head.headers.etag! } });
    const put = await request(url, '/index.yaml', { method: 'PUT' });
    assert.deepEqual([head.status, head.body.length, again.status, put.status], [200, 0, 304, 405]);
    await close();
  });

  test('compresses a file as each reader accepts it, however many ask at the same time', async (assert) => {
    const { url, close } = await startServer({ releasesFolder: RELEASES, ...LOOPBACK });
    const accepted = ['gzip, deflate, br', 'br;q=0, gzip', 'identity'];
    const rounds = Array.from({ length: 20 }, () =>
      Promise.all(
        accepted.map((each) => request(url, '/0.3.0/component.js', { headers: { 'Accept-Encoding': each } })),
      ),
    );
    const replies = await Promise.all(rounds);
    await close();

    const file = readFileSync(path.join(RELEASES, '0.3.0/component.js'), 'utf8');
    for (const [brotli, gzip, plain] of replies) {
      const bodies = [brotliDecompressSync(brotli!.body), gunzipSync(gzip!.body), plain!.body];
      assert.deepEqual(bodies.map(String), [file, file, file]);
    }
    assert.deepEqual(
      replies[0]!.map(({ headers }) => [headers['content-encoding'], headers.vary]),
      ['br', 'gzip', undefined].map((encoding) => [encoding, 'Accept-Encoding']),
    );
  });

  test.each(
    'a package without releases is an error, and no empty site',
    [
      'serve --port 0',
      'export site --base-url https://example.com',
      'manifest --base-url https://example.com',
    ],
    async (assert, command) => {
      const cwd = makePackage();
      rmSync(path.join(cwd, 'dist'), { recursive: true });
      const { status, stdout, stderr } = await exec(path.join(cwd, 'lib/cli.js'), command.split(' '), {
        cwd,
      });
      assert.deepEqual([status, stdout, existsSync(path.join(cwd, 'site'))], [2, '', false]);
      assert.true(stderr.includes('This package holds no releases'), stderr);
    },
  );

  test.each(
    'refuses a damaged release',
    {
      'a changed file': [(at) => appendFileSync(`${at}/component.js`, ' '), /component.js does not match/],
      'a missing file': [(at) => rmSync(`${at}/hetzner.svg`), /hetzner.svg is missing/],
      'no checksums': [(at) => rmSync(`${at}/SHA256SUMS`), /SHA256SUMS is missing/],
      'empty checksums': [(at) => writeFiles(at, { SHA256SUMS: '' }), /does not list release.json/],
      'a garbled line': [(at) => appendFileSync(`${at}/SHA256SUMS`, 'oops\n'), /not a checksum/],
      'a path outside': [(at) => appendFileSync(`${at}/SHA256SUMS`, `${sha256('')}  ../x\n`), /outside it/],
      'a renamed folder': [(at) => renameSync(at, `${at}1`), /holds version 0.1.0/],
    } as Record<string, [(folder: string) => void, RegExp]>,
    async (assert, [damage, message]) => {
      const releasesFolder = writeReleases();
      damage(path.join(releasesFolder, '0.1.0'));
      await assert.rejects(startServer({ releasesFolder, ...LOOPBACK }), message);
    },
  );

  test('exits with 2 and names the file when a checksum fails', async (assert) => {
    const folder = makePackage();
    appendFileSync(path.join(folder, 'dist/0.3.0/component.css'), ' ');
    const { status, stdout, stderr } = await exec(path.join(folder, 'lib/cli.js'), ['serve', '--port', '0']);
    assert.deepEqual([status, stdout], [2, '']);
    assert.true(stderr.includes('0.3.0 is damaged: component.css does not match its checksum'), stderr);
  });

  test.each(
    'stops cleanly with a connection open',
    ['SIGTERM', 'SIGINT'] as const,
    async (assert, signal) => {
      const { url, stop } = await serve();
      await request(url, '/healthz', { headers: { Connection: 'keep-alive' } });
      assert.strictEqual(await stop(signal), 0);
    },
  );

  test('stops although a client never finishes its request', async (assert) => {
    const { url, stop } = await serve();
    const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    socket.write('GET / HTTP/1.1\r\n');
    await request(url, '/healthz');
    assert.strictEqual(await stop(), 0);
  });

  test('listens on loopback by default, and says when the port is taken', async (assert) => {
    const { url, stop } = await serve();
    const { port } = new URL(url);
    const second = await cli(['serve', '--port', port]);
    await stop();
    assert.strictEqual(second.status, 2);
    assert.strictEqual(second.stderr, `error: listen EADDRINUSE: address already in use 127.0.0.1:${port}\n`);
  });
});
