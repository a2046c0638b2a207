import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { ICruiseResult } from 'dependency-cruiser';
import { module, test } from 'qunit';
import { forbidden } from '../../../.dependency-cruiser';
import { scripts } from '../../../package.json';
import { ROOT } from '../../../scripts/project';

const CONFIG = '.dependency-cruiser.js';
const vue = (code: string): string =>
  `<script setup lang="ts">\n${code}\n</script>\n<template><p /></template>`;

/** A file, its text, and the rule that it breaks. */
const TREE: [file: string, text: string, rule?: string][] = [
  ['core/sound.ts', "import 'js-yaml';"],
  ['component/sound.ts', "import '../core/sound'; import '@ember/object';"],
  ['cli/sound.ts', "import '../core/sound'; import 'node:fs';"],
  ['cli/neighbour.ts', "import './sound';"],
  ['dashboard/pkg/Sound.vue', vue("import '../../core/sound'; import 'vue';")],
  ['sandbox/sound.ts', "import 'node:http';"],
  ['scripts/sound.ts', "import '../cli/sound'; import '../sandbox/sound';"],
  ['tests/sound.ts', "import '../scripts/sound'; import '../core/sound';"],

  ['cli/a.ts', "import type { B } from './b';", 'no-cycle'],
  ['cli/b.ts', "import type { A } from './a';"],
  ['dashboard/pkg/A.vue', vue("const B = () => import('./B.vue');"), 'no-cycle'],
  ['dashboard/pkg/B.vue', vue("import type A from './A.vue';")],
  ['core/back.ts', "export * from '../cli/sound';", 'core-imports-no-shell'],
  ['core/node.ts', "import 'node:fs';", 'core-imports-no-node'],
  ['core/vue.ts', "import type { Ref } from 'vue';", 'core-imports-no-framework'],
  ['core/ember.ts', "import '@ember/object';", 'core-imports-no-framework'],
  ['core/installed.ts', "import 'ember-resolver';", 'core-imports-no-framework'],
  ['core/model/sound.ts', "import 'js-yaml';"],
  ['core/plan/sound.ts', "import '../model/sound';"],
  ['core/model/upward.ts', "import type { Plan } from '../plan/sound';", 'floors-import-one-way'],
  ['core/session/entry.ts', "import '../sound';", 'floors-import-one-way'],
  ['core/attic/box.ts', "import '../model/sound';", 'folder-has-a-floor'],
  ['cli/deep.ts', "import '../core/plan/sound';", 'shell-imports-entry'],
  ['component/late.ts', "void import('../cli/sound');", 'shell-imports-no-shell'],
  ['dashboard/pkg/Across.vue', vue("import '../../component/sound';"), 'shell-imports-no-shell'],
  ['app/fake.ts', "import '../sandbox/sound';", 'product-imports-no-fake'],
  ['sandbox/shell.ts', "import '../cli/sound';", 'fake-imports-no-product'],
  ['cli/build.ts', "import '../scripts/sound';", 'source-imports-no-tooling'],
  ['sandbox/helper.ts', "type T = import('../tests/sound').T;", 'source-imports-no-tooling'],
];

const EXPECTED = TREE.flatMap(([file, , rule]) => (rule ? [`${file}: ${rule}`] : []));

function writeTree(folder: string): void {
  const manifest = { scripts: { 'lint:imports': scripts['lint:imports'] } };
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(path.join(folder, CONFIG), readFileSync(path.join(ROOT, CONFIG)));
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  for (const [file, text] of TREE) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
}

module('the boundaries between folders', (hooks) => {
  let folder: string;
  hooks.before(() => {
    folder = mkdtempSync(path.join(tmpdir(), 'boundaries-'));
    writeTree(folder);
  });
  hooks.after(() => rmSync(folder, { recursive: true }));

  const lint = (options = '') =>
    spawnSync(`npm run --silent lint:imports -- ${options}`, { cwd: folder, shell: true, encoding: 'utf8' });

  test('the linter reports each forbidden import, and no other', (assert) => {
    const { summary }: ICruiseResult = JSON.parse(lint('--output-type json').stdout);
    const reported = summary.violations.map(({ from, rule }) => `${from}: ${rule.name}`);
    assert.deepEqual(reported.sort(), [...EXPECTED].sort());
  });

  test('each of them fails the run', (assert) => {
    // dependency-cruiser's exit code is its number of errors.
    assert.strictEqual(lint().status, EXPECTED.length);
  });

  test('the tree breaks every rule', (assert) => {
    const unbroken = forbidden?.filter(({ name }) => !TREE.some(([, , rule]) => rule === name));
    assert.deepEqual(unbroken, []);
  });
});
