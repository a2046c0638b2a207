import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { noteSkip } from '../../scripts/skips';

/** Adds the browser tests that skip themselves to the list at the end of `npm test`. */
export default class SkipReporter implements Reporter {
  onTestEnd({ expectedStatus }: TestCase, { status }: TestResult): void {
    if (status !== 'skipped' || expectedStatus !== 'skipped') return;
    noteSkip({ cause: 'of features that one host lacks', remedy: 'Another host runs them.' });
  }
}
