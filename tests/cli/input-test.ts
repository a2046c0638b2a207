import { truncateSync } from 'node:fs';
import path from 'node:path';
import { module, test } from 'qunit';
import { MAX_INPUT_BYTES } from '../../cli/input/files';
import { cli } from './support/command';
import {
  asApi,
  asApiCollection,
  asKubectlList,
  asKubernetes,
  asYaml,
  listOf,
  machineConfig,
  SECRET,
  template,
} from './support/fleet';
import { tempFolder, writeFiles } from './support/releases';
import { checkJson, unplaced } from './support/reports';

const FLEET = [
  template('büro', { userData: '#cloud-config\nfqdn: a\nhostname: b' }, { labels: { since: '2024-01-01' } }),
  template('web', { serverLabel: [''] }),
];
const OBJECTS = FLEET.map(asKubernetes);
const YAML = asKubectlList(FLEET);
const JSON_LIST = JSON.stringify(listOf(OBJECTS), null, 4);

const bomb = (link: (previous: string) => string) =>
  Array.from({ length: 30 }, (_, at) => `a${at}: &a${at} ${at ? link(`*a${at - 1}`) : '{ x: y }'}`).join(
    '\n',
  );

module('reading stored configs', (hooks) => {
  let expected: unknown;
  hooks.before(async () => void (expected = unplaced((await checkJson(YAML)).templates)));

  test.each(
    'gives the same result for',
    {
      "kubectl's JSON": JSON_LIST,
      'a /v3 collection': asApiCollection(FLEET),
      'a bare list': JSON.stringify(FLEET.map(asApi)),
      'several documents, some empty': `# fleet\n---\n${OBJECTS.map(asYaml).join('---\n\n---\n')}---\n`,
      'one JSON object after another': OBJECTS.map((each) => JSON.stringify(each, null, 2)).join('\n'),
      'JSON lines from Windows': OBJECTS.map((each) => `${JSON.stringify(each)} \r\n\r\n`).join(''),
      'JSON with tabs': JSON.stringify(listOf(OBJECTS), null, '\t'),
      'Windows line ends and a byte-order mark': `\uFEFF${YAML.replaceAll('\n', '\r\n')}`,
      "PowerShell's UTF-16": Buffer.from(`\uFEFF${JSON_LIST}`, 'utf16le'),
      'a mistyped or missing kind': YAML.replace('NodeTemplate', 'Nodetemplate.').replace(
        '  kind: NodeTemplate\n',
        '',
      ),
      'an unquoted date': YAML.replace("'2024-01-01'", '2024-01-01'),
      'a merged anchor': YAML.replace('serverType: cx23', '<<: &type { serverType: cx23 }').replace(
        /serverType: cx23\n/,
        '<<: *type\n',
      ),
    },
    async (assert, input) => assert.deepEqual(unplaced((await checkJson(input)).templates), expected),
  );

  test('reads files and standard input in the order given', async (assert) => {
    const cwd = writeFiles(tempFolder(), { 'one.yaml': asYaml(OBJECTS[0]) });
    const { stdout } = await cli(['check', '--json', 'one.yaml', '-'], {
      cwd,
      input: JSON.stringify(asApi(FLEET[1]!, 1)),
    });
    assert.deepEqual(unplaced(JSON.parse(stdout).templates), expected);
  });

  test('skips and counts what is not for Hetzner', async (assert) => {
    const others = [
      { kind: 'NodeTemplate', spec: { driver: 'amazonec2' }, amazonec2Config: {} },
      { type: 'nodeTemplate', driver: 'linode', linodeConfig: {}, hetznerConfig: null },
      { apiVersion: 'rke-machine-config.cattle.io/v1', kind: 'Amazonec2Config' },
      { kind: 'Secret', type: 'Opaque', data: { token: 'x' } },
    ];
    const { templates, stderr } = await checkJson(asYaml(listOf([...others, ...OBJECTS])));
    assert.deepEqual(unplaced(templates), expected);
    assert.true(
      stderr.startsWith(
        'Skipped 2 templates of other drivers.\nSkipped 1 machine config of other drivers.\nSkipped 1 object of other kinds.\n',
      ),
      stderr,
    );
  });

  test('an empty list is a fleet of none', async (assert) => {
    assert.propContains(await checkJson(asKubectlList([])), { status: 0, templates: [] });
  });

  test.each(
    'names the file, the place and the cause of',
    {
      'an empty file': [' \n', 'in.yaml: it is empty'],
      'a syntax error': [
        `a: 1\napiToken: ${SECRET}: x`,
        'in.yaml, line 2, column 75: this is not valid YAML or JSON',
      ],
      'cut-off JSON': [
        `{\n"apiToken": "${SECRET}`,
        'line 3, column 1: this is not valid YAML or JSON (unexpected end',
      ],
      'an alias': [`apiToken: *${SECRET.slice(0, 30)}`, '(unidentified alias).'],
      'a tag': [`apiToken: !${SECRET.slice(0, 30)} x`, '(unknown tag).'],
      'files joined without ---': [YAML + YAML, 'duplicated mapping key'],
      'a legacy encoding': [Buffer.from('a: 1\nname: büro', 'latin1'), 'in.yaml, line 2: this is not UTF-8'],
      "kubectl's table": ['NAME   AGE\nnt-1   3d\n', 'in.yaml: this is not an object'],
      'a bare config': [`apiToken: ${SECRET}`, 'in.yaml: this object has no kind or type'],
      'only other kinds': ['kind: Cluster', 'in.yaml: it holds only objects of other kinds'],
      'a failed login': ['{"type":"error","status":"401"}', 'an error reply from Rancher'],
      'a config that is text': [
        `${YAML}---\nitems:\n- { kind: NodeTemplate, hetznerConfig: ${SECRET} }`,
        'in.yaml, document 2, at .items[0].hetznerConfig: this must be an object',
      ],
      'a Markdown fence': [`\`\`\`yaml\n${YAML}\`\`\``, 'Line 1 has a Markdown fence.'],
      'a no-break space': [YAML.replace(': ', ':\u00A0'), 'Line 1 has a no-break space.'],
      'a comment in JSON': [`// fleet\n${JSON_LIST}`, 'Line 1 has a // comment.'],
      'a list without items': [YAML.replace('items', 'itmes'), 'in.yaml, at .items: a list needs this key'],
      'a mistyped machine config': [
        asYaml(machineConfig('a', { kind: 'HetznerConfigs' })),
        'at .kind: this must be HetznerConfig',
      ],
      'a hidden config': ['{"type":"nodeTemplate","driver":"hetzner"}', 'has no hetznerConfig'],
      'a label that is a number': [YAML.replace("'2024-01-01'", '1.10'), '.labels.since: this must be text'],
      'an alias bomb': [bomb((alias) => `[${Array(9).fill(alias)}]`), 'its YAML aliases loop, or make it'],
      'a bomb of merges': [bomb((alias) => `{ <<: ${alias}, l: ${alias}, r: ${alias} }`), 'its YAML aliases'],
      'an alias loop': ['&a [*a]', 'its YAML aliases loop'],
      'deep nesting': ['['.repeat(100_000), 'nesting exceeded'],
    } as Record<string, [string | Buffer, string]>,
    async (assert, [content, message]) => {
      const cwd = writeFiles(tempFolder(), {
        'good.yaml': content === 'kind: Cluster' ? 'items: []' : YAML,
        'in.yaml': content,
      });
      const { status, stdout, stderr } = await cli(['check', 'good.yaml', 'in.yaml'], { cwd });
      assert.deepEqual([status, stdout], [2, ''], 'no half result');
      assert.true(stderr.includes(message), stderr);
      assert.false(stderr.includes(SECRET.slice(0, 16)));
    },
  );

  test.each(
    'refuses a path',
    [
      ['absent.yaml', 'absent.yaml: there is no such file.'],
      [SECRET, '********: there is no such file.'],
    ],
    async (assert, [file, message]) => {
      const result = await cli(['migrate', file!], { cwd: tempFolder() });
      assert.deepEqual(result, { status: 2, stdout: '', stderr: `error: ${message}\n` });
    },
  );

  test('refuses input past the limit, in a file or a pipe', async (assert) => {
    const cwd = writeFiles(tempFolder(), { 'huge.json': '' });
    truncateSync(path.join(cwd, 'huge.json'), MAX_INPUT_BYTES + 1);
    const file = await cli(['check', 'huge.json'], { cwd });
    const pipe = await cli(['check', '-'], { input: Buffer.alloc(MAX_INPUT_BYTES + 1) });
    for (const { status, stderr } of [file, pipe]) {
      assert.strictEqual(status, 2);
      assert.true(stderr.includes('over the limit of 128 MiB'), stderr);
    }
  });
});
