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

  test("component.js defines Rancher's module, leaks no global and is at most 45 KB gzipped", async (assert) => {
    const output = newFolder();
    await buildBundle(output);
    const script = readFileSync(path.join(output, 'component.js'), 'utf8');
    const page = { window: {}, TextEncoder, define: (name: string) => assert.step(name) };
    runInNewContext(script, page);

    assert.verifySteps(['ui/components/driver-hetzner/component']);
    assert.deepEqual([Object.keys(page), page.window], [['window', 'TextEncoder', 'define'], {}]);
    const size = gzipSync(script).length;
    assert.true(size <= 45_000, `${size} bytes`);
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

    assert.deepEqual(calls, [VERSION, '<p>\ntwo  words\n{{more}}\n</p>']);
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
        return Object.keys(read(text));
      } catch ({ reason, mark }) {
        return `${mark.line}: ${reason}`;
      }
    };

    const values = [
      '!!binary aGk=',
      '!!binary a',
      '2024-05-01',
      '!!timestamp x',
      '0o17',
      '!!int x',
      '.inf',
      '[1',
    ];
    for (const text of values.map((value) => `a: 1\nb: ${value}`)) {
      assert.deepEqual(verdictOf(bundled, text), verdictOf(load, text), text);
    }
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
