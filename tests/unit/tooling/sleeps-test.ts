import { ESLint } from 'eslint';
import { module, test } from 'qunit';
import { ROOT } from '../../../scripts/project';

const eslint = new ESLint({ cwd: ROOT });

async function isRefused(code: string) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(code, { filePath: 'tests/some.spec.ts' });
  if (fatalErrorCount) throw new Error(messages[0].message);
  return messages.some(({ message }) => message.includes('Wait for a signal'));
}

module('the linter, in a test,', () => {
  test.each(
    'refuses a sleep',
    [
      'await page.waitForTimeout(500);',
      'await new Promise((done) => setTimeout(done, 40));',
      'await page.evaluate(() => new Promise((done) => window.setTimeout(done, 40)));',
      'await new Promise((done) => Ember.run.later(done, 40));',
      "import { setTimeout as rest } from 'node:timers/promises';",
      'await openRancher({ delay: 1000 });',
      'await row.waitFor({ timeout: 300 }).catch(open);',
    ],
    async (assert, code) => assert.true(await isRefused(code), code),
  );

  test.each(
    'takes a signal',
    ['await row.waitFor({ timeout: 60_000 });', "await keyboard.type('cx23', { delay: 50 });"],
    async (assert, code) => assert.false(await isRefused(code), code),
  );
});
