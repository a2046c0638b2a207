import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { module, test } from 'qunit';
import { cli, COMMAND, start } from '../cli/support/command';
import { checksumsOf, readTree, tempFolder, writeFiles } from '../cli/support/releases';

const ARCHIVE = 'extensions/hetzner/0.3.0.tgz';

const exportOf = (site: string) => ['export', site, '--base-url', 'https://example.com'];

async function exported(...more: string[]) {
  const site = tempFolder();
  await cli([...exportOf(site), ...more]);
  return site;
}

/** Has the command send itself the signal as soon as it has begun to write aside. */
async function interruptedExport(site: string, signal: string) {
  const script = `require('fs').watch(${JSON.stringify(site)}, function (_, name) {
    if (!name.startsWith('.export-')) return;
    this.close();
    process.kill(process.pid, '${signal}');
  }).unref();`;
  const preload = path.join(writeFiles(tempFolder(), { 'preload.js': script }), 'preload.js');
  const child = start(process.execPath, ['--require', preload, COMMAND, ...exportOf(site)]);
  child.stdout.resume();
  return (await once(child, 'exit'))[1];
}

module('export, after damage or an interruption', () => {
  test('exports that start at once take turns, and leave a site that the next one accepts', async (assert) => {
    const site = tempFolder();
    const bases = ['a', 'b', 'c'].map((name) => `https://${name}.example.com`);
    const runs = await Promise.all(bases.map((base) => cli(['export', site, '--base-url', base])));
    assert.deepEqual(
      runs.map(({ status }) => status),
      [0, 0, 0],
      runs.map(({ stderr }) => stderr).join(),
    );
    assert.strictEqual((await cli(exportOf(site))).status, 0);
    assert.deepEqual(Object.keys(readTree(site)), Object.keys(readTree(await exported())));
  });

  test("an export waits while another holds the folder, and takes over a killed one's turn", async (assert) => {
    const site = tempFolder();
    mkdirSync(path.join(site, '.export.lock'));
    const { status, stderr } = await cli(exportOf(site));
    assert.deepEqual(
      [status, stderr.includes('Waiting for another export'), readdirSync(site).includes('.export.lock')],
      [0, true, false],
    );
  });

  test.each(
    'names a file that is cut short or replaced, and writes it again once it is gone',
    {
      'half an archive': [ARCHIVE, (bytes) => bytes.subarray(0, bytes.length / 2)],
      'an archive without its last byte': [ARCHIVE, (bytes) => bytes.subarray(0, -1)],
      'a sound gzip of half a tar': [ARCHIVE, (bytes) => gzipSync(gunzipSync(bytes).subarray(0, 2048))],
      'an empty archive': [ARCHIVE, () => Buffer.alloc(0)],
      'a chart': ['assets/hetzner-0.3.0.tgz', (bytes) => bytes.subarray(0, 100)],
      'a script': [
        'extensions/hetzner/0.3.0/plugin/hetzner-0.3.0.umd.min.js',
        (bytes) => bytes.subarray(0, 3),
      ],
      'the list of files': ['extensions/hetzner/0.3.0/files.txt', (bytes) => bytes.subarray(0, 3)],
    } as Record<string, [string, (bytes: Buffer) => Buffer]>,
    async (assert, [name, damage]) => {
      const site = await exported();
      const sound = checksumsOf(site);
      writeFiles(site, { [name]: damage(readFileSync(path.join(site, name))) });
      const { status, stderr } = await cli(exportOf(site));
      assert.strictEqual(status, 2);
      assert.true(stderr.includes(`damaged since, in ${site}: ${name}. `), stderr);

      rmSync(path.join(site, name));
      await cli(exportOf(site));
      assert.deepEqual(checksumsOf(site), sound);
    },
  );

  test('leaves an archive that another zlib packed as it is', async (assert) => {
    const site = await exported();
    writeFiles(site, { [ARCHIVE]: gzipSync(gunzipSync(readTree(site)[ARCHIVE]!), { level: 1 }) });
    const before = checksumsOf(site);
    assert.strictEqual((await cli(exportOf(site))).status, 0);
    assert.deepEqual(checksumsOf(site), before);
  });

  test.each('a signal leaves the site as it was', ['SIGINT', 'SIGTERM', 'SIGHUP'], async (assert, signal) => {
    const site = await exported('--release', '0.1.0');
    const before = [readdirSync(site), checksumsOf(site)];
    assert.strictEqual(await interruptedExport(site, signal), signal);
    assert.deepEqual([readdirSync(site), checksumsOf(site)], before);
  });

  test('the next export clears up after one that was killed, and after nobody else', async (assert) => {
    const others = { '.export-backup/index.html': 'ours', '.export-backup/notes.txt': 'ours' };
    const site = writeFiles(tempFolder(), others);
    const asides = () => readdirSync(site).filter((name) => name.startsWith('.export-'));
    await interruptedExport(site, 'SIGKILL');
    assert.strictEqual(asides().length, 2);

    await cli(exportOf(site));
    assert.deepEqual(asides(), ['.export-backup']);
    assert.deepEqual(checksumsOf(site), checksumsOf(writeFiles(await exported(), others)));
  });
});
