import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig({
  ...shared,
  outputDir: '../../build/test-results/dashboard',
  projects: [{ name: 'dashboard', testDir: '.' }],
});
