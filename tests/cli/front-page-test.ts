import type { Browser } from '@playwright/test';
import { module, test } from 'qunit';
import { launchChromium } from '../browser/support/chromium';
import { keepOnLoopback } from '../browser/support/loopback';
import { output, serve } from './support/command';

module('the front page', (hooks) => {
  let browser: Browser;
  hooks.before(async () => void (browser = await launchChromium()));
  hooks.after(() => browser.close());

  async function open(baseUrl: string) {
    const { url, stop } = await serve(['--base-url', baseUrl]);
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    const blocked = await keepOnLoopback(page.context());
    await page.goto(url).finally(stop);
    return { page, blocked };
  }

  test('lists the releases, newest first, and copies a value', async (assert) => {
    const { page, blocked } = await open('https://example.com/ui');
    const oldest = page.locator('section').last();
    assert.deepEqual(await page.locator('h2').allTextContents(), [
      'Release 0.10.0',
      'Release 0.3.0',
      'Release 0.1.0',
    ]);
    assert.deepEqual(await oldest.locator('h3').allTextContents(), [
      'Node templates (RKE1), Rancher >=2.3.0 <2.12.0',
    ]);
    assert.true((await oldest.innerText()).includes('Driver >=2.1.0; 5.0.2 is recommended.'));
    assert.deepEqual((await oldest.locator('code').allTextContents()).slice(1), [
      'https://example.com/ui/0.1.0/component.js',
      'example.com',
      'api.hetzner.cloud',
    ]);

    await oldest.locator('dd', { hasText: 'component.js' }).getByRole('button').click();
    await oldest.getByRole('button', { name: 'Copied' }).waitFor();
    assert.strictEqual(
      await page.evaluate('navigator.clipboard.readText()'),
      'https://example.com/ui/0.1.0/component.js',
    );
    assert.deepEqual(blocked, [], 'it loads nothing from elsewhere');
  });

  test('offers no command that would replace an existing driver', async (assert) => {
    const { page } = await open('https://example.com/ui');
    const verbs = (await page.locator('main').innerText()).match(/kubectl \w+/g);
    assert.deepEqual(verbs, ['kubectl create', 'kubectl create']);
  });

  test('keeps the base URL text, in the page and in the command', async (assert) => {
    const baseUrl = "https://example.com/a&amp;b'$(id);c";
    const { page } = await open(baseUrl);
    const values = await page.locator('section').first().locator('code').allTextContents();
    assert.strictEqual(values.at(-1), baseUrl);
    const words = values
      .at(-2)!
      .replace('ui-driver-hetzner', 'printf "%s\\n"')
      .replace(/ \| kubectl .*/, '');
    assert.strictEqual(
      await output('sh', ['-c', words]),
      `manifest\n--base-url\n${baseUrl}\n--release\n0.10.0\n`,
    );
  });
});
