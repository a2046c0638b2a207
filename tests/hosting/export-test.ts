import { once } from 'node:events';
import {
  appendFileSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import path from 'node:path';
// eslint-disable-next-line no-restricted-imports -- Only between two attempts to reach a server that is starting.
import { setTimeout as sleep } from 'node:timers/promises';
import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { cli, PACKAGE_FOLDER, serve, start } from '../cli/support/command';
import { request } from './support/http';
import { freePort } from './support/ports';
import { checksumsOf, readTree, ROOT, tempFolder, writeFiles, writeRelease } from '../cli/support/releases';
import { assertHostsReleases } from './support/site';
import { testWith } from '../support/needs';

const BASE_URL = 'https://example.com/hetzner';

const exportTo = (folder: string, ...more: string[]) =>
  cli(['export', folder, '--base-url', BASE_URL, ...more]);

async function assertRefuses(assert: Assert, folder: string, names: string) {
  const state = () => [readdirSync(folder, { recursive: true }).sort(), checksumsOf(folder)];
  const before = state();
  const { status, stdout, stderr } = await cli(['export', folder, '--base-url', 'https://moved.example.com']);
  assert.deepEqual([status, stdout], [2, '']);
  assert.true(stderr.includes(`${folder}: ${names}. `), stderr);
  assert.deepEqual(state(), before);
}

/** The manual's server block, with only its port and folder changed. */
function nginxConfiguration(port: number, root: string) {
  const manual = readFileSync(path.join(ROOT, 'docs/self-hosting.md'), 'utf8');
  const server = /```nginx\n(.*?)```/s
    .exec(manual)![1]!
    .replace(/listen .*;/, `listen 127.0.0.1:${port};`)
    .replace(/root .*;/, `root ${root};`);
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  return `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${buffers.join(' ')} ${server} }`;
}

module('export', () => {
  test('writes the very files that serve sends, the same on every run', async (assert) => {
    const [first, second] = [path.join(tempFolder(), 'new/site'), tempFolder()];
    const { status, stdout } = await exportTo(first);
    await exportTo(second);
    assert.strictEqual(status, 0);
    assert.strictEqual(
      stdout,
      ['0.10.0', '0.3.0', '0.1.0'].map((at) => `${BASE_URL}/${at}/component.js\n`).join(''),
    );
    assert.deepEqual(checksumsOf(first), checksumsOf(second));

    const { '.nojekyll': marker, ...files } = readTree(first);
    assert.ok(marker);
    const { url, stop } = await serve(['--base-url', BASE_URL]);
    for (const [name, bytes] of Object.entries(files)) {
      assert.true((await request(url, `/${name}`)).body.equals(bytes), name);
    }
    await stop();
  });

  test('adds one release and keeps listing those that the package no longer has', async (assert) => {
    const site = writeFiles(tempFolder(), { CNAME: 'example.com' });
    writeRelease(site, '0.2.0', { plugin: true });
    await exportTo(site, '--release', '0.3.0');

    const index: any = load(readFileSync(path.join(site, 'index.yaml'), 'utf8'));
    assert.deepEqual(
      index.entries.hetzner.map((chart: any) => chart.version),
      ['0.3.0', '0.2.0'],
    );
    assert.strictEqual(
      readdirSync(site).sort().join(' '),
      '.nojekyll 0.2.0 0.3.0 CNAME assets extensions healthz hetzner-manifest.yaml index.html index.yaml',
    );
  });

  test('a new base URL rewrites the charts and the indexes, and touches no release', async (assert) => {
    const site = tempFolder();
    await exportTo(site);
    const names = Object.keys(readTree(site));
    for (const name of names) utimesSync(path.join(site, name), 0, 0);
    const written = () => names.filter((name) => statSync(path.join(site, name)).mtimeMs > 0);

    await exportTo(site);
    assert.deepEqual(written(), []);
    await cli(['export', site, '--base-url', 'https://moved.example.com']);
    assert.deepEqual(written(), [
      'assets/hetzner-0.10.0.tgz',
      'assets/hetzner-0.3.0.tgz',
      'hetzner-manifest.yaml',
      'index.html',
      'index.yaml',
    ]);
  });

  test('writes nothing when the folder holds another build of a release', async (assert) => {
    const site = tempFolder();
    writeRelease(site, '0.1.0', { build: 'patched' });
    const before = checksumsOf(site);
    const { status, stderr } = await exportTo(site);
    assert.strictEqual(status, 2);
    assert.true(stderr.includes('holds another build of 0.1.0'), stderr);
    assert.deepEqual(checksumsOf(site), before);
  });

  test('names every file of another site that is in the way, and writes nothing', async (assert) => {
    const site = writeFiles(tempFolder(), {
      'index.html': '<h1>Our shop</h1>',
      'index.yaml': 'apiVersion: v1\nentries: {}\ngenerated: "2026-01-05T10:00:00Z"\n',
      healthz: 'fine',
      'assets/hetzner-0.3.0.tgz': 'another chart',
      'assets/logo.svg': '<svg/>',
    });
    await assertRefuses(assert, site, 'assets/hetzner-0.3.0.tgz, healthz, index.html, index.yaml');
    for (const text of ['', '[', 'entries: { a: [null] }']) {
      await assertRefuses(assert, writeFiles(tempFolder(), { 'index.yaml': text }), 'index.yaml');
    }
  });

  test('refuses a folder in the place of a file, the reverse, and a link', async (assert) => {
    const site = writeFiles(tempFolder(), {
      'healthz/index.html': 'ok',
      assets: '',
      'extensions/hetzner': '',
    });
    await assertRefuses(assert, site, 'assets, extensions/hetzner, healthz');

    const linked = tempFolder();
    symlinkSync('not-deployed-yet.html', path.join(linked, 'index.html'));
    assert.strictEqual((await exportTo(linked)).status, 2);
    assert.strictEqual(readlinkSync(path.join(linked, 'index.html')), 'not-deployed-yet.html');
  });

  test('refuses its own files once they are edited', async (assert) => {
    const site = tempFolder();
    await exportTo(site);
    appendFileSync(path.join(site, 'index.html'), '<p>Ask the platform team.</p>\n');
    appendFileSync(path.join(site, 'assets/hetzner-0.3.0.tgz'), 'patched');
    await assertRefuses(assert, site, 'assets/hetzner-0.3.0.tgz, index.html');

    // Only the index vouches for a chart.
    appendFileSync(path.join(site, 'index.yaml'), '# Reviewed.\n');
    await assertRefuses(
      assert,
      site,
      'assets/hetzner-0.10.0.tgz, assets/hetzner-0.3.0.tgz, index.html, index.yaml',
    );
  });

  test('refuses its own manifest once it is edited', async (assert) => {
    const site = tempFolder();
    await exportTo(site);
    const manifest = String(readTree(site)['hetzner-manifest.yaml']);
    writeFiles(site, { 'hetzner-manifest.yaml': manifest.replace("checksum: ''", 'checksum: abc') });
    await assertRefuses(assert, site, 'hetzner-manifest.yaml');
  });

  test('refuses a page without a seal, and updates the site once that is gone', async (assert) => {
    const [site, fresh] = [tempFolder(), tempFolder()];
    await cli(['export', site, '--base-url', 'https://before.example.com']);
    writeFiles(site, { 'index.html': String(readTree(site)['index.html']).replace(/<!--.*-->\n$/, '') });
    await assertRefuses(assert, site, 'index.html');

    rmSync(path.join(site, 'index.html'));
    await exportTo(fresh);
    assert.strictEqual((await exportTo(site)).status, 0);
    assert.deepEqual(checksumsOf(site), checksumsOf(fresh));
  });

  test('updates an export that has no chart yet, beside files that are not in the way', async (assert) => {
    const others = { '.nojekyll': '\n', healthz: 'ok\n', 'assets/logo.svg': '<svg/>' };
    const site = writeFiles(tempFolder(), others);
    assert.strictEqual((await exportTo(site, '--release', '0.1.0')).status, 0);
    assert.strictEqual((await exportTo(site)).status, 0);
    for (const [name, text] of Object.entries(others)) assert.strictEqual(String(readTree(site)[name]), text);
  });

  testWith(
    ['nginx'],
    "works under a sub-path behind nginx with the manual's configuration",
    async (assert) => {
      const [prefix, root, port] = [tempFolder(), tempFolder(), await freePort()];
      const origin = `http://127.0.0.1:${port}`;
      await cli(['export', path.join(root, 'hetzner'), '--base-url', `${origin}/hetzner`]);
      writeFiles(prefix, { 'nginx.conf': nginxConfiguration(port, root) });

      const nginx = start('nginx', ['-p', prefix, '-c', 'nginx.conf', '-e', 'stderr']);
      const closed = once(nginx, 'close');
      nginx.stderr.pipe(process.stderr);
      try {
        while (nginx.exitCode === null && !(await request(origin, '/hetzner/healthz').catch(() => false)))
          await sleep(20);
        await assertHostsReleases(assert, `${origin}/hetzner`, path.join(PACKAGE_FOLDER, 'dist'));
      } finally {
        nginx.kill();
        await closed;
      }
    },
  );
});
