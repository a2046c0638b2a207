import { defineConfig } from '@playwright/test';
import { MAIN_SPECS, specsOfPart } from './scripts/test-parts';
import { findChromium, LAUNCH_OPTIONS } from './tests/browser/support/chromium';

// The same engine without the browser's own window, which Chromium would build anew for every test.
const launchOptions = { ...LAUNCH_OPTIONS, executablePath: findChromium(['chromium-headless-shell']) };

export default defineConfig({
  testMatch: '*.spec.ts',
  reporter: [['list'], [require.resolve('./tests/support/skip-reporter.ts')]],
  forbidOnly: Boolean(process.env.CI),
  // Every test has its own sandbox, so `--workers` can be raised freely.
  fullyParallel: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, actionTimeout: 30_000, screenshot: 'only-on-failure' },
  // A run empties its output folder, and `npm test` has several runs at a time.
  projects: [
    {
      name: 'ember',
      testDir: 'tests/browser',
      outputDir: 'test-results/ember',
      ...specsOfPart(MAIN_SPECS.ember),
    },
    { name: 'driver', testDir: 'tests/driver', outputDir: 'test-results/driver' },
    { name: 'compat', testDir: 'tests/compat', outputDir: 'test-results/compat' },
  ],
});
