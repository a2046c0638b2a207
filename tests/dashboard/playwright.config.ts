import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';
import { TESTED_HOST } from '../../scripts/dashboard/hosts';

const name = `dashboard-${TESTED_HOST}`;

export default defineConfig({
  ...shared,
  projects: [{ name, testDir: '.', outputDir: `../../test-results/${name}` }],
});
