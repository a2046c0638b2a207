'use strict';

// Which folder may import which. tests/unit/tooling/boundaries-test.ts breaks each rule once.

const SHELLS = 'component|dashboard|cli|app';
const FRAMEWORKS = '@?ember|@glimmer/|@?vue|@rancher/|@shell/|@components/|shared/';

/** The folders of core/. Each floor imports only those before it. */
const FLOORS = [
  'common',
  'driver|hetzner|labels|cloud-init',
  'model',
  'recipe',
  'rules',
  'plan',
  'view|migration',
  'session',
];

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
const RULES = [
  {
    name: 'no-cycle',
    comment: 'Imports never run in a circle, not even for types. Move what both sides need to a third file.',
    // These two page objects name each other's type.
    from: { pathNot: '^tests/browser/support/(form|tab)\\.ts$' },
    to: { circular: true },
  },
  {
    name: 'core-imports-no-shell',
    comment: 'Imports run from the shells to core/, never back.',
    from: { path: '^core/' },
    to: { path: `^(${SHELLS})/` },
  },
  {
    name: 'core-imports-no-node',
    comment: 'core/ also runs in browsers.',
    from: { path: '^core/' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'core-imports-no-framework',
    comment: 'core/ runs under Ember, under Vue and under neither.',
    from: { path: '^core/' },
    // A package that only the host provides stays unresolved, and keeps its bare name.
    to: { path: [`^(${FRAMEWORKS})`, `node_modules/(@types/)?(${FRAMEWORKS})`] },
  },
  ...FLOORS.map((floor, index) => ({
    name: 'floors-import-one-way',
    comment: 'A folder of core/ imports only its own floor and those before it, and never an entry file.',
    from: { path: `^core/(${floor})/` },
    to: { path: '^core/', pathNot: `^core/(${FLOORS.slice(0, index + 1).join('|')})/` },
  })),
  {
    name: 'folder-has-a-floor',
    comment: 'Give a new folder of core/ its place in FLOORS.',
    from: { path: '^core/.*/', pathNot: `^core/(${FLOORS.join('|')})/` },
    to: {},
  },
  {
    name: 'shell-imports-entry',
    comment:
      'A shell imports core/ through the files at its top. Export from one of them what the shell needs.',
    from: { path: `^(${SHELLS})/` },
    to: { path: '^core/.*/' },
  },
  {
    name: 'shell-imports-no-shell',
    comment: 'Move what two shells share to core/.',
    from: { path: `^(${SHELLS})/` },
    to: { path: `^(${SHELLS})/`, pathNot: '^$1/' },
  },
  {
    name: 'product-imports-no-fake',
    comment: 'Only tests and scripts start the fakes.',
    from: { path: `^(core|${SHELLS})/` },
    to: { path: '^sandbox/' },
  },
  {
    name: 'fake-imports-no-product',
    comment: 'A fake that shares code with the product agrees with its mistakes.',
    from: { path: '^sandbox/' },
    to: { path: `^(core|${SHELLS})/` },
  },
  {
    name: 'source-imports-no-tooling',
    comment: 'scripts/ and tests/ import the source, never the reverse.',
    from: { path: `^(core|sandbox|${SHELLS})/` },
    to: { path: '^(scripts|tests)/' },
  },
];

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: RULES.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    // A link to the Dashboard's own source, which is there while the extension builds.
    exclude: { path: '/\\.shell/' },
    // Without this, `import type` is compiled away before the rules see it.
    tsPreCompilationDeps: true,
  },
};
