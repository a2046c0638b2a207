import { readFileSync } from 'node:fs';
import path from 'node:path';
import { module, test } from 'qunit';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { cli } from './support/command';
import { tempFolder, writeFiles } from './support/releases';
import { addEtcdGroups, SHOP, withHetzner, written } from './support/written';

const EXISTING = ['--network', 'k8s-net', '--firewall', 'web-only'];
const DB = 'name=db,type=cx33,count=3,label=tier=db,taint=tier=db:NoSchedule';

const objectsIn = (text: string): any[] => parseAllDocuments(text).map((each) => each.toJS());

/** Whether `after` only has more lines. */
function keepsLines(before: string, after: string): boolean {
  const rest = before.split('\n');
  for (const line of after.split('\n')) if (line === rest[0]) rest.shift();
  return rest.length === 0;
}

module('add-pool', (hooks) => {
  const live = withHetzner(hooks);
  hooks.beforeEach(() => addEtcdGroups(live.hetzner, 'shop'));
  const shop = (...args: string[]) => written([...SHOP, ...EXISTING, ...args], live);

  async function addTo(files: Record<string, string>, args = ['--pool', DB], env = live.env) {
    const cwd = writeFiles(tempFolder(), files);
    const result = await cli(['add-pool', ...Object.keys(files), ...args], { cwd, env });
    const texts = Object.keys(files).map((name) => readFileSync(path.join(cwd, name), 'utf8'));
    return { ...result, texts };
  }

  test.each(
    'gives what `cluster` would have printed',
    {
      'with cloud-init': [],
      'with files': ['--kubernetes-version', 'v1.31.9+rke2r1'],
      'on K3s': ['--kubernetes-version', 'v1.34.1+k3s1'],
      "with the team's key": ['--ssh-key', '6001', '--image', '900001'],
    },
    async (assert, args) => {
      const [before, expected] = [await shop(...args), await shop(...args, '--pool', DB)];
      for (const env of [live.env, {}]) {
        const { status, stderr, texts } = await addTo({ 'shop.yaml': before.stdout }, undefined, env);
        assert.deepEqual([status, objectsIn(texts[0])], [0, expected.objects], stderr);
      }
    },
  );

  test.each(
    'changes no line of a file',
    {
      'with comments': (text) =>
        `# Ours\n${text.replace('      - name: workers', '      # Two will do.\n$&')}# The end`,
      'from Windows': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      'whose lists are not indented': (text) =>
        objectsIn(text)
          .map((each) => stringify(each, { indentSeq: false }))
          .join('---\n'),
    },
    async (assert, restyle) => {
      const before = restyle((await shop()).stdout);
      const { status, stderr, texts } = await addTo({ 'shop.yaml': before });
      assert.deepEqual([status, objectsIn(texts[0])], [0, (await shop('--pool', DB)).objects], stderr);
      assert.true(keepsLines(before, texts[0]), texts[0]);
      assert.strictEqual(/(?<!\r)\n/.test(texts[0]), !before.includes('\r'), 'the line ends');
    },
  );

  test('keeps line ends of a lone CR', async (assert) => {
    const { stdout } = await shop();
    const [clean, old] = [await addTo({ a: stdout }), await addTo({ a: stdout.replaceAll('\n', '\r') })];
    assert.deepEqual([old.status, old.texts[0]], [0, clean.texts[0].replaceAll('\n', '\r')]);
  });

  test("changes only the cluster's file, where the configs are in another", async (assert) => {
    const { clusters, configs } = await shop();
    const files = { 'configs.json': JSON.stringify(configs), 'cluster.yaml': stringify(clusters[0]) };
    const { status, texts } = await addTo(files);
    assert.deepEqual([status, texts[0]], [0, files['configs.json']]);
    assert.deepEqual(objectsIn(texts[1]), (await shop('--pool', DB)).objects.slice(2));
  });

  test.each(
    'adds to a List, and keeps its language',
    { JSON: [(list) => JSON.stringify(list, null, 2), JSON.parse], YAML: [stringify, parse] },
    async (assert, [write, read]) => {
      const list = (items) => ({ apiVersion: 'v1', kind: 'List', items });
      const { status, stderr, texts } = await addTo({ shop: write(list((await shop()).objects)) });
      assert.deepEqual([status, read(texts[0])], [0, list((await shop('--pool', DB)).objects)], stderr);
    },
  );

  test('does not turn a JSON file with one object into YAML', async (assert) => {
    const { clusters, configs } = await shop();
    const files = { 'configs.json': JSON.stringify(configs), 'cluster.json': JSON.stringify(clusters[0]) };
    const { status, stderr, texts } = await addTo(files);
    assert.deepEqual(
      [status, texts, /Put the cluster in a List/.test(stderr)],
      [2, Object.values(files), true],
    );
  });

  test('gives the newest script to a cluster of 1.2.0, and leaves its pools as they are', async (assert) => {
    const before = readFileSync('tests/fixtures/cases/generated-pools-never-drain.yaml', 'utf8');
    const { status, stderr, texts } = await addTo({ 'shop.yaml': before });
    assert.deepEqual(
      [status, texts[0].match(/format \d/g)],
      [0, ['format 1', 'format 1', 'format 2']],
      stderr,
    );
    assert.true(keepsLines(before, texts[0]));
  });

  test('warns when the load balancer becomes too small', async (assert) => {
    const { stdout } = await shop('--cloud-controller', '--ingress');
    const { status, stderr } = await addTo({ 'shop.yaml': stdout }, ['--pool', 'name=many,count=30']);
    assert.deepEqual([status, stderr.match(/\[[a-z-]+\]$/gm)], [0, ['[balancer-too-small]']]);
  });

  test.each(
    'changes nothing for',
    {
      'a name that is taken': [['--pool', 'name=workers'], 2, /already has a pool named workers/],
      'a retired type': [['--pool', 'name=db,type=cpx21'], 1, /type-retired/],
      'a pool with no way out': [['--pool', 'name=db,public=false'], 1, /private-no-way-out/],
      'two pools at once': [['--pool', 'name=a', '--pool', 'name=b'], 2, /one pool at a time/],
      'a cluster without its configs': [
        ['--pool', DB],
        2,
        /machine configs too/,
        (text) => text.split('---\n').at(-1),
      ],
      'several clusters': [['--pool', DB], 2, /--only/, (text) => text + text.replaceAll('shop', 'blog')],
    },
    async (assert, [args, expected, reason, change = (text) => text]) => {
      const before = change((await shop()).stdout);
      const { status, stderr, texts } = await addTo({ 'shop.yaml': before }, args);
      assert.deepEqual([status, texts], [expected, [before]]);
      assert.true(reason.test(stderr), stderr);
    },
  );
});
