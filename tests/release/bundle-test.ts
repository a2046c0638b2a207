import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { module, test } from 'qunit';
import { CLUSTER_RULES } from '../../core/checks';
import { TEMPLATE_RULES } from '../../core/checks/template-rules';
import { buildBundle } from '../../scripts/bundle';
import { privateNames } from '../../scripts/private-names';
import { ROOT, VERSION } from '../../scripts/project';
import { thirdPartyNotices } from '../../scripts/releases/notices';
import { useFolders } from './support';

function packageFiles(name: string, licence?: string) {
  const folder = `node_modules/${name}`;
  return {
    [`${folder}/package.json`]: JSON.stringify({ name, version: '1.2.3', license: 'MIT' }),
    [`${folder}/index.js`]: 'export const value = 1 + Math.random();',
    ...(licence && { [`${folder}/LICENSE`]: licence }),
  };
}

/** The file that exports each rule. */
function filesOfRules() {
  const folder = path.join(ROOT, 'core/checks');
  const files = new Map();
  for (const name of readdirSync(folder)) {
    const file = path.join(folder, name);
    for (const rule of Object.values(createRequire(__filename)(file))) files.set(rule, file);
  }
  return files;
}

module('the bundle', (hooks) => {
  const newFolder = useFolders(hooks);

  async function bundle(files: Record<string, string>) {
    const [source, output] = [newFolder(), newFolder()];
    for (const [name, text] of Object.entries({ 'component.css': '', 'hetzner.svg': '', ...files })) {
      mkdirSync(path.dirname(path.join(source, name)), { recursive: true });
      writeFileSync(path.join(source, name), text);
    }
    const sources = await buildBundle(output, source);
    return { sources, script: readFileSync(path.join(output, 'component.js'), 'utf8') };
  }

  test("component.js defines Rancher's module, leaks no global and is at most 70 KB gzipped", async (assert) => {
    const output = newFolder();
    await buildBundle(output);
    const script = readFileSync(path.join(output, 'component.js'), 'utf8');
    const page = { window: {}, TextEncoder, define: (name: string) => assert.step(name) };
    runInNewContext(script, page);

    assert.verifySteps(['ui/components/driver-hetzner/component']);
    assert.deepEqual([Object.keys(page), page.window], [['window', 'TextEncoder', 'define'], {}]);
    const size = gzipSync(script).length;
    assert.true(size <= 70_000, `${size} bytes`);
  });

  test('component.js carries the rules for a template, and none for a cluster', async (assert) => {
    const sources = await buildBundle(newFolder());
    const files = filesOfRules();
    const { config, pool, cluster } = CLUSTER_RULES;
    const rules = [...config, ...pool, ...cluster];
    const namesOf = (some) => some.map(({ name }) => name);

    assert.deepEqual(namesOf(rules.filter((rule) => !files.has(rule))), [], 'every rule has a file');
    assert.deepEqual(
      namesOf(rules.filter((rule) => sources.includes(files.get(rule)))),
      namesOf(TEMPLATE_RULES.config),
    );
  });

  test('is a classic script with its version and its template as text, and leaks no global', async (assert) => {
    const { script } = await bundle({
      'index.ts': `import text from './form.hbs'; export var kept = text; define(BUNDLE_VERSION, kept);`,
      'form.hbs': '<p>\r\n    two  words\r\n\r\n  {{more}}\r\n</p>\r\n',
    });
    const calls: unknown[] = [];
    const page = { define: (...values: unknown[]) => calls.push(...values) };
    runInNewContext(script, page);

    assert.deepEqual(calls, [VERSION, '<p> two  words {{more}} </p>']);
    assert.deepEqual(Object.keys(page), ['define']);
  });

  test('reads YAML without carrying the code that writes it', async (assert) => {
    const yaml = JSON.stringify(path.join(ROOT, 'node_modules/js-yaml/dist/js-yaml.mjs'));
    const { script, sources } = await bundle({
      'index.ts': `import { load } from ${yaml}; define(JSON.stringify(load('a: [1, b]')));`,
    });
    runInNewContext(script, { define: (json: string) => assert.step(json) });

    assert.verifySteps(['{"a":[1,"b"]}']);
    const names = sources.map((source) => path.basename(source));
    assert.deepEqual([names.includes('loader.js'), names.includes('dumper.js')], [true, false]);
  });

  test('accepts and refuses the same YAML as the command line, and names the same line', async (assert) => {
    const yaml = JSON.stringify(path.join(ROOT, 'node_modules/js-yaml/dist/js-yaml.mjs'));
    const { script } = await bundle({ 'index.ts': `import { load } from ${yaml}; define(load);` });
    let bundled;
    runInNewContext(script, { define: (value) => (bundled = value) });
    const verdictOf = (read, text) => {
      try {
        const { b } = read(text);
        // The form keeps dates and binary data as text, and pairs as they are written.
        return /\d{4}-|binary|pairs/.test(text) ? 'accepted' : [typeof b, String(b), JSON.stringify(b)];
      } catch ({ reason, mark }) {
        return `${mark.line}: ${reason}`;
      }
    };

    const tags = 'null bool int float merge timestamp binary str seq pairs omap map set other'.split(' ');
    const values = [
      ...`~ null Null nULL true False tRUE yes 0 -0x1F 0X1 +0b10 0b2 0o17 0o8 017 1_000 - 1. -1.5e+3 .5 -.5 1e
        .inf -.INF .NaN -.nan << x aGk= a 2024-05-01 2024-5-1 2024-5-1T1:02:03.5+02:00 [1 [] [1] [[1]] [~] {} {k} ""`.split(
        /\s+/,
      ),
      ...['', '2024-05-01 10:00:00 Z', '|\n  aG\n  k=', '[k: 1, l: 2]', '[k: 1, k: 2]', '[{k: 1, l: 2}]'],
      ...['{k: 1}', '{<<: {k: 1}, l: 2}', '{<<: 1}'],
    ];
    const texts = ['', ...tags.map((tag) => `!!${tag} `)].flatMap((tag) =>
      values.map((value) => `a: 1\nb: ${tag}${value}`),
    );
    const differences = texts
      .map((text) => [text, ...[bundled, load].map((read) => String(verdictOf(read, text)))])
      .filter(([, ours, theirs]) => ours !== theirs);
    assert.deepEqual(differences, []);
  });

  test('shortens only the names that nothing outside core/ can ask for', async (assert) => {
    const names = privateNames(await buildBundle(newFolder()));
    const isShortened = (name) => names.includes(name);

    assert.true(['memoryGb', 'hasLostToken'].every(isShortened));
    // A config key, a template's word, a list that is named in strings, and two keys of Hetzner's.
    assert.deepEqual(
      ['sshPort', 'oldBinaryNote', 'otherImages', 'cores', 'currency'].filter(isShortened),
      [],
    );
  });

  test('the notices name the packages whose code is in it, and no other', async (assert) => {
    const { sources } = await bundle({
      'index.ts': `import { value } from '@scope/used'; import 'unused'; define(value);`,
      ...packageFiles('@scope/used', 'The terms of use.'),
      ...packageFiles('unused', 'Other terms.'),
      'node_modules/unused/index.js': 'export const value = 1;',
    });
    const notices = thirdPartyNotices(sources);

    assert.true(notices.includes('@scope/used 1.2.3 (MIT)\n\nThe terms of use.'), notices);
    assert.false(notices.includes('Other terms.'));
  });

  test('a bundled package with no licence file stops the release', async (assert) => {
    const { sources } = await bundle({
      'index.ts': `import { value } from 'bare'; define(value);`,
      ...packageFiles('bare'),
    });
    assert.throws(() => thirdPartyNotices(sources), /bare is in the bundle, but has no licence file/);
  });
});
