import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { findChromium } from '../tests/browser/support/chromium';
import { runMain, succeeds } from './processes';

/** npm scripts, the quick ones first. */
const QUICK_STEPS = [
  'lint',
  'typecheck:ts',
  'build',
  'test:unit',
  'test:release',
  'test:rendering',
  'test:browser',
  'test:compat',
  'test:cli',
];

/** These need the Dashboard's toolchain, which takes minutes to install, or start an API server. */
const SLOW_STEPS = ['test:proofs', 'typecheck:vue', 'test:dashboard', 'test:release-script'];

function provideChromium(): string {
  const found = findChromium();
  if (found) return found;
  if (existsSync(chromium.executablePath()) || succeeds('playwright install --no-shell chromium')) {
    return chromium.executablePath();
  }
  throw new Error('Playwright could not install Chromium. Put one on PATH, or name it in CHROME_BIN.');
}

runMain(async () => {
  const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;
  process.env.CHROME_BIN = provideChromium();

  // Every step runs, so that one report shows everything that is wrong.
  const results = (quick ? QUICK_STEPS : [...QUICK_STEPS, ...SLOW_STEPS]).map((step) => {
    const start = Date.now();
    const passed = succeeds(`npm run ${step}`);
    return { step, passed, seconds: Math.round((Date.now() - start) / 1000) };
  });
  console.table(results);

  const failed = results.filter(({ passed }) => !passed).map(({ step }) => step);
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(', ')}`);
});
