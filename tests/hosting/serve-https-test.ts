import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { module } from 'qunit';
import { cli, output, serve } from '../cli/support/command';
import { request } from './support/http';
import { tempFolder, writeFiles } from '../cli/support/releases';
import { testWith } from '../support/needs';

const ALGORITHMS = { rsa: 'rsa:2048', ec: 'ec -pkeyopt ec_paramgen_curve:P-256' };

async function selfSigned(algorithm: keyof typeof ALGORITHMS = 'ec') {
  const folder = tempFolder();
  const [cert, key] = [path.join(folder, 'cert.pem'), path.join(folder, 'key.pem')];
  const words = `req -x509 -nodes -subj /CN=localhost -newkey ${ALGORITHMS[algorithm]}`.split(' ');
  await output('openssl', [...words, '-out', cert, '-keyout', key]);
  // Without an agent, each request makes its own handshake.
  return { cert, key, trust: { ca: readFileSync(cert), agent: false } };
}

const flagsOf = ({ cert, key }: { cert: string; key: string }) => ['--tls-cert', cert, '--tls-key', key];

module('serve, with HTTPS', () => {
  testWith(['openssl'], 'gives its address with https', async (assert) => {
    const pair = await selfSigned();
    const { url, stop } = await serve(flagsOf(pair));
    const { body } = await request(url, '/', pair.trust).finally(stop);
    assert.true(url.startsWith('https://localhost:'));
    assert.true(String(body).includes(`${url}/0.1.0/component.js`));
  });

  testWith(['openssl'], 'refuses to start with files that no client could use', async (assert) => {
    const [own, other, rsa] = await Promise.all([selfSigned(), selfSigned(), selfSigned('rsa')]);
    const empty = path.join(writeFiles(tempFolder(), { empty: '' }), 'empty');
    const changes = [
      { key: other.key },
      { key: rsa.key },
      { key: empty },
      { cert: empty },
      { cert: own.key, key: own.cert },
    ];
    for (const change of changes) {
      const { status, stdout, stderr } = await cli([
        'serve',
        '--port',
        '0',
        ...flagsOf({ ...own, ...change }),
      ]);
      assert.deepEqual([status, stdout], [2, '']);
      assert.true(stderr.includes('are not a PEM certificate and its key'), stderr);
    }
  });

  testWith(['openssl'], 'takes a renewed certificate on SIGHUP, once it is whole', async (assert) => {
    const [old, renewed] = await Promise.all([selfSigned(), selfSigned('rsa')]);
    const { url, stop, child } = await serve([...flagsOf(old), '--base-url', 'https://example.com']);
    const hangUp = async () => {
      child.kill('SIGHUP');
      return String(await once(child.stderr, 'data'));
    };
    try {
      for (const halfDone of [() => rmSync(old.cert), () => cpSync(renewed.cert, old.cert)]) {
        halfDone();
        assert.true((await hangUp()).startsWith('warning: The old certificate stays in use'));
        assert.strictEqual((await request(url, '/healthz', old.trust)).status, 200);
      }

      cpSync(renewed.key, old.key);
      assert.strictEqual(await hangUp(), 'The certificate was read again.\n');
      assert.strictEqual((await request(url, '/healthz', renewed.trust)).status, 200);
      await assert.rejects(request(url, '/healthz', old.trust), /self.signed/);
    } finally {
      await stop();
    }
  });

  // Node itself would wait two minutes for the handshake, which is beyond the test's time-out.
  testWith(['openssl'], 'stops although a client never starts its handshake', async (assert) => {
    const pair = await selfSigned();
    const { url, stop } = await serve(flagsOf(pair));
    const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    await request(url, '/healthz', pair.trust);
    assert.strictEqual(await stop(), 0);
  });
});
