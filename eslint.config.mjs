import { builtinModules } from 'node:module';
import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each shell, with the folder that holds its shipped source. */
const SHELLS = { component: 'component', dashboard: 'dashboard/pkg', cli: 'cli', app: 'app' };
const TESTS = ['tests/**', '**/*.spec.ts', '**/*-test.ts'];

const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });

const sharedGlobals = { ...globals.builtin, ...globals['shared-node-browser'] };
const platformGlobals = Object.keys({ ...globals.browser, ...globals.node })
  .filter((name) => !(name in sharedGlobals))
  .concat('Ember', 'define', 'localStorage', 'sessionStorage', 'navigator');

const coreBoundary = {
  files: ['core/**'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: builtinModules.map((name) => ({ name, message: 'core/ also runs in browsers.' })),
        patterns: [
          folders([...Object.keys(SHELLS), 'sandbox', 'scripts', 'tests'], 'Imports run towards core/.'),
          { regex: '^node:', message: 'core/ also runs in browsers.' },
          {
            regex: '^(@?ember|@glimmer/|@?vue|@rancher/|@shell/|@components/|shared/)',
            message: 'core/ is free of frameworks.',
          },
        ],
      },
    ],
    'no-restricted-globals': [
      'error',
      ...platformGlobals.map((name) => ({ name, message: 'core/ runs in both Node and browsers.' })),
    ],
  },
};

const shellBoundaries = Object.entries(SHELLS).map(([shell, folder]) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          folders(
            [...Object.keys(SHELLS).filter((other) => other !== shell), 'sandbox', 'tests'],
            'A shell imports from core/ only. Move what is shared there.',
          ),
        ],
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores(['**/{dist,dist-pkg,build,tmp,.cache,.shell,test-results}/', 'lib/']),
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/essential'],
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
    rules: {
      ...typescript.configs.eslintRecommended.rules,
      'vue/no-v-html': 'error',
      // The Dashboard finds a driver's components by the driver's name.
      'vue/multi-word-component-names': ['error', { ignores: ['hetzner'] }],
    },
  },
  {
    files: ['**/*.{ts,vue}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['**/*.{js,cjs,mjs}'],
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  coreBoundary,
  shellBoundaries,
);
