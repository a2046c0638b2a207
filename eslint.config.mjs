import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['tests/**', '**/*.spec.ts', '**/*-test.ts'];

const sharedGlobals = { ...globals.builtin, ...globals['shared-node-browser'] };
const platformGlobals = Object.keys({ ...globals.browser, ...globals.node })
  .filter((name) => !(name in sharedGlobals))
  .concat('Ember', 'define', 'localStorage', 'sessionStorage', 'navigator');

// What may be imported where is in .dependency-cruiser.js.
const coreGlobals = {
  files: ['core/**'],
  rules: {
    'no-restricted-globals': [
      'error',
      ...platformGlobals.map((name) => ({ name, message: 'core/ runs in both Node and browsers.' })),
    ],
  },
};

const message =
  'Wait for a signal, not for time: a Gate of the fakes, an element, tab.settled() or page.clock.';
const TIMERS = '/^(waitForTimeout|setTimeout|setInterval|later)$/';

const noSleepInTests = {
  files: TESTS,
  rules: {
    'no-restricted-imports': ['error', { patterns: [{ regex: '^(node:)?timers(/promises)?$', message }] }],
    'no-restricted-syntax': [
      'error',
      ...[
        `CallExpression[callee.name=${TIMERS}]`,
        `CallExpression[callee.property.name=${TIMERS}]`,
        // A fake's latency. The pace of typing is no wait.
        'Property[key.name="delay"]:not(CallExpression[callee.property.name=/^(type|pressSequentially)$/] *)',
        // A time-out that is meant to run out.
        'MemberExpression[property.name="catch"] > CallExpression[callee.property.name=/^waitFor/]',
      ].map((selector) => ({ selector, message })),
    ],
  },
};

export default defineConfig(
  globalIgnores(['**/{dist,dist-pkg,build,tmp,.cache,.shell,.wireit,test-results}/', 'lib/']),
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
  coreGlobals,
  noSleepInTests,
);
