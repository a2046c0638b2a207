import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { exec, output, serve } from '../cli/support/command';
import { asKubectlList, TEMPLATES } from '../cli/support/fleet';
import { checksumsOf, readTree, ROOT, tempFolder, writeFiles } from '../cli/support/releases';

const QUICKLY = ['--prefer-offline', '--no-audit', '--no-fund'];
const TOOLCHAIN = /ember|broccoli|vue|rancher|babel|webpack|esbuild|typescript|tsx|playwright|qunit/;

/** A repository of the working tree as it is now, so that npm never runs in the checkout itself. */
async function copyOfProject() {
  const copy = tempFolder();
  const git = (...args: string[]) => output('git', args, { cwd: copy });
  await git('init');
  await git(`--work-tree=${ROOT}`, 'add', '.');
  await git('checkout-index', '--all');

  // To run `prepare` from a git URL, npm first installs every build tool. It needs only these two.
  const manifest = JSON.parse(readFileSync(path.join(copy, 'package.json'), 'utf8'));
  const { esbuild, tsx } = manifest.devDependencies;
  writeFiles(copy, { 'package.json': JSON.stringify({ ...manifest, devDependencies: { esbuild, tsx } }) });

  const identity = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  await git(
    ...identity.flatMap((setting) => ['-c', setting]),
    'commit',
    '--all',
    '--no-verify',
    '--message=Copy',
  );
  return copy;
}

async function install(source: string) {
  const cwd = writeFiles(tempFolder(), { 'package.json': '{}' });
  await output('npm', ['install', ...QUICKLY, source], { cwd });
  return path.join(cwd, 'node_modules');
}

async function assertWorks(assert: Assert, modules: string) {
  const installed = path.join(modules, 'ui-driver-hetzner');
  const command = path.join(modules, '.bin/ui-driver-hetzner');
  assert.deepEqual(
    readdirSync(modules).filter((name) => TOOLCHAIN.test(name)),
    [],
  );
  assert.deepEqual(
    readdirSync(installed)
      .filter((name) => !/^[A-Z]/.test(name))
      .sort(),
    ['dist', 'lib', 'package.json'],
  );
  assert.deepEqual(checksumsOf(path.join(installed, 'dist')), checksumsOf(path.join(ROOT, 'dist')));

  const { url, stop } = await serve([], command);
  try {
    const published = Object.entries(readTree(path.join(ROOT, 'dist'))).filter(([name]) => /^\d/.test(name));
    for (const [name, bytes] of published) {
      assert.true(bytes.equals(Buffer.from(await (await fetch(`${url}/${name}`)).arrayBuffer())), name);
    }
    const manifest: any = load(await output(command, ['manifest', '--base-url', url]));
    assert.strictEqual((await fetch(manifest.spec.uiUrl)).status, 200);
  } finally {
    await stop();
  }

  const site = tempFolder();
  await output(command, ['export', site, '--base-url', 'https://example.com']);
  assert.true(existsSync(path.join(site, 'index.yaml')));

  const input = asKubectlList([TEMPLATES['hidden-on-error']]);
  assert.strictEqual((await exec(command, ['check', '-'], { input })).status, 1);
  const migrated = await output(command, ['migrate', '-'], { input });
  assert.strictEqual((await exec(command, ['check', '-'], { input: migrated })).status, 0);
}

module('the package, installed outside the checkout', (hooks) => {
  let copy: string;
  hooks.beforeEach((assert) => assert.timeout(600_000));
  hooks.before(async () => void (copy = await copyOfProject()));

  test('works from npm pack', async (assert) => {
    const destination = tempFolder();
    symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'));
    await output('npm', ['pack', '--pack-destination', destination], { cwd: copy });
    await assertWorks(assert, await install(path.join(destination, readdirSync(destination)[0]!)));
  });

  test('works from a git URL', async (assert) => {
    await assertWorks(assert, await install(`git+${pathToFileURL(copy)}`));
  });
});
