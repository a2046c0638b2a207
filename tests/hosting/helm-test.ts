import { readFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { Parser } from 'tar';
import { output, PACKAGE_FOLDER, serve } from '../cli/support/command';
import { PLUGIN_ANNOTATIONS, readTree, sha256, tempFolder } from '../cli/support/releases';
import { testWith } from '../support/needs';

const download = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());

function entriesOf(archive: Buffer) {
  const entries: [string, Buffer][] = [];
  new Parser({
    onReadEntry: (entry) => {
      const chunks: Buffer[] = [];
      entry
        .on('data', (chunk) => chunks.push(chunk))
        .on('end', () => entries.push([entry.path, Buffer.concat(chunks)]));
    },
  }).end(archive);
  return entries;
}

module('the Helm repository', (hooks) => {
  let server: Awaited<ReturnType<typeof serve>>;
  hooks.before(async () => void (server = await serve()));
  hooks.after(() => server.stop());

  testWith(['helm'], 'Helm finds, pulls, lints and renders the chart', async (assert) => {
    const cwd = tempFolder();
    const env = {
      HELM_CONFIG_HOME: cwd,
      HELM_CACHE_HOME: cwd,
      HELM_DATA_HOME: cwd,
      KUBECONFIG: `${cwd}/none`,
    };
    const helm = (command: string) => output('helm', command.split(' '), { cwd, env });

    await helm(`repo add site ${server.url}`);
    const found = JSON.parse(await helm('search repo hetzner --versions --output json'));
    assert.deepEqual(
      found.map((chart: any) => chart.version),
      ['0.10.0', '0.3.0'],
    );

    await helm('pull site/hetzner --version 0.3.0');
    await helm('lint --strict hetzner-0.3.0.tgz');
    const index: any = load(String(await download(`${server.url}/index.yaml`)));
    assert.strictEqual(
      index.entries.hetzner[1].digest,
      sha256(readFileSync(path.join(cwd, 'hetzner-0.3.0.tgz'))),
    );

    assert.deepEqual(load(await helm('template hetzner site/hetzner --version 0.3.0')), {
      apiVersion: 'catalog.cattle.io/v1',
      kind: 'UIPlugin',
      metadata: { name: 'hetzner', namespace: 'cattle-ui-plugin-system' },
      spec: {
        plugin: {
          name: 'hetzner',
          version: '0.3.0',
          endpoint: `${server.url}/extensions/hetzner/0.3.0`,
          compressedEndpoint: `${server.url}/extensions/hetzner/0.3.0.tgz`,
          noCache: false,
          noAuth: false,
          metadata: PLUGIN_ANNOTATIONS,
        },
      },
    });
  });

  test("the index has what Rancher's Extensions page looks for", async (assert) => {
    const [chart] = (load(String(await download(`${server.url}/index.yaml`))) as any).entries.hetzner;
    assert.propContains(chart.annotations, {
      ...PLUGIN_ANNOTATIONS,
      'catalog.cattle.io/ui-component': 'plugins',
      'catalog.cattle.io/namespace': 'cattle-ui-plugin-system',
    });
    assert.true(String(await download(chart.icon)).startsWith('<svg'));
  });

  test('files.txt and the archive each give Rancher the whole plugin', async (assert) => {
    const endpoint = `${server.url}/extensions/hetzner/0.3.0`;
    const plugin = readTree(path.join(PACKAGE_FOLDER, 'dist/0.3.0/plugin'));
    const listed = String(await download(`${endpoint}/files.txt`))
      .trim()
      .split('\n');
    assert.deepEqual(
      listed,
      Object.keys(plugin).map((name) => `plugin/${name}`),
    );

    const entries = entriesOf(await download(`${endpoint}.tgz`));
    for (const [name, bytes] of Object.entries(plugin)) {
      assert.true(bytes.equals(await download(`${endpoint}/plugin/${name}`)), name);
      assert.true(bytes.equals(new Map(entries).get(`0.3.0/plugin/${name}`)!), name);
    }

    const created = new Set(['./']);
    for (const [name] of entries) {
      assert.true(created.has(`${path.dirname(name)}/`), `the folder of ${name} comes first`);
      created.add(name);
    }
  });
});
