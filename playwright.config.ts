import { defineConfig } from '@playwright/test';
import { LAUNCH_OPTIONS } from './tests/browser/support/chromium';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: 'build/test-results',
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  // Every test has its own sandbox, so `--workers` can be raised freely.
  fullyParallel: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: LAUNCH_OPTIONS, actionTimeout: 30_000, screenshot: 'only-on-failure' },
  projects: [
    { name: 'ember', testDir: 'tests/browser' },
    { name: 'compat', testDir: 'tests/compat' },
  ],
});
