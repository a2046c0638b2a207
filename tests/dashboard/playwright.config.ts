import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';
import { NEWEST_HOST, TESTED_HOST } from '../../scripts/dashboard/hosts';
import { MAIN_SPECS, SPECS_FOR_ANY_HOST, specsOfPart } from '../../scripts/test-parts';

const name = `dashboard-${TESTED_HOST}`;
const specs =
  TESTED_HOST === NEWEST_HOST ? specsOfPart(MAIN_SPECS.dashboard) : specsOfPart([], SPECS_FOR_ANY_HOST);

export default defineConfig({
  ...shared,
  projects: [{ name, testDir: '.', outputDir: `../../test-results/${name}`, ...specs }],
});
