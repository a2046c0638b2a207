import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { findChromium } from '../tests/browser/support/chromium';
import { PLUGIN_FOLDER } from './dashboard/prepare';
import { passes, runMain, succeeds } from './processes';
import { runSteps, type Step } from './steps';

// Usage: test.ts [--quick | --all-hosts | SCRIPT...]. Each step is an npm script.

/** A Dashboard's build takes up to 4 GB. */
const MOST_LANES = 4;

/** The long ones first, so that the short ones fill the lanes at the end. */
const QUICK_STEPS: Step[] = [
  { name: 'build' },
  { name: 'lint' },
  { name: 'test:cli' },
  { name: 'test:unit' },
  { name: 'typecheck:ts' },
  { name: 'test:release' },
];

/** The extension is built in its source folder, after installing its toolchain, so only one step may do that at a time. */
const SLOW_STEPS: Step[] = [
  { name: 'build:extension' },
  { name: 'build:host' },
  { name: 'test:dashboard', after: ['build:extension', 'build:host'] },
  { name: 'test:release-script', after: ['build:extension'] },
  { name: 'typecheck:vue', after: ['build:extension'] },
  { name: 'test:browser', after: ['build'] },
  { name: 'test:proofs' },
  { name: 'test:hosting' },
  { name: 'test:rendering', after: ['build'] },
  { name: 'test:compat', after: ['build'] },
];

const OLD_HOST_STEPS: Step[] = [
  { name: 'build:host:2.10' },
  { name: 'test:dashboard:2.10', after: ['build:extension', 'build:host:2.10'] },
];

function chosenSteps(): Step[] {
  const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean' }, 'all-hosts': { type: 'boolean' } },
    allowPositionals: true,
  });
  const all = [...OLD_HOST_STEPS, ...SLOW_STEPS, ...QUICK_STEPS];
  if (positionals.length > 0) {
    return [...new Set(positionals)].map((name) => all.find((step) => step.name === name) ?? { name });
  }
  if (values.quick) return [{ name: 'test:browser:quick', after: ['build'] }, ...QUICK_STEPS];
  return values['all-hosts'] ? all : [...SLOW_STEPS, ...QUICK_STEPS];
}

function playwrightsChromium(): string {
  if (existsSync(chromium.executablePath()) || succeeds('playwright install --no-shell chromium')) {
    return chromium.executablePath();
  }
  throw new Error('Playwright could not install Chromium. Put one on PATH, or name it in CHROME_BIN.');
}

runMain(async () => {
  const steps = chosenSteps();
  if (!findChromium()) process.env.CHROME_BIN = playwrightsChromium();
  // Both hosts then test that one build.
  if (steps.some(({ name }) => name === 'build:extension')) process.env.DASHBOARD_PLUGIN = PLUGIN_FOLDER;

  const lanes = Math.min(availableParallelism(), MOST_LANES);
  const outcomes = await runSteps(steps, lanes, (name) => passes(`npm run ${name}`, name));
  console.table(outcomes);

  const failed = outcomes.filter(({ passed }) => !passed).map(({ step }) => step);
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(', ')}`);
});
