import axe from 'axe-core';
import { TOKEN } from '../../sandbox';
import { expect, holding, test } from './support';

test('a template can be made by keyboard alone', async ({ openRancher }) => {
  const tab = await openRancher();
  const { keyboard } = tab.page;
  const { form } = tab;
  async function tabTo(target) {
    await target.waitFor();
    for (
      let step = 0;
      step < 40 && !(await target.evaluate((element) => element === document.activeElement));
      step++
    ) {
      await keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  }
  async function choose(key, search, ...keys) {
    await tabTo(form.picker(key));
    await keyboard.type(search, { delay: 20 });
    for (const name of [...keys, 'Enter']) await keyboard.press(name);
    await tab.settled();
    await expect(form.picker(key)).toBeFocused();
  }

  await tab.add();
  await tabTo(form.part('apiToken'));
  await keyboard.insertText(TOKEN);
  await keyboard.press('Enter');
  await form.part('price').waitFor();

  await tabTo(form.picker('serverLocation'));
  await keyboard.type('nowhere');
  await keyboard.press('Enter');
  await keyboard.press('Escape');
  await expect(form.picker('serverLocation'), 'discarded text is not left on show').toHaveValue(/fsn1/);
  await choose('serverType', 'cax', 'ArrowDown', 'ArrowDown');
  await choose('networks', 'storage');
  await expect(form.picker('networks')).toHaveValue('');
  await tabTo(form.part('autoSpread'));
  await keyboard.press('Space');
  await tabTo(tab.modal.getByRole('button', { name: 'Cloud-init' }));
  await keyboard.press('Enter');
  await tabTo(form.part('userData'));
  await keyboard.type('#!/bin/sh\ntrue');
  await tabTo(tab.modal.locator('input[id$="-form-name"]'));
  await keyboard.type('workers');
  await tabTo(tab.modal.locator('button[type=submit]').last());
  await keyboard.press('Enter');

  await expect
    .poll(() => tab.rancher.templates.stored[0]?.hetznerConfig)
    .toMatchObject({
      serverLocation: 'fsn1',
      serverType: 'cax21',
      networks: ['4002'],
      autoSpread: true,
      userData: '#!/bin/sh\ntrue',
    });
});

for (const theme of ['light', 'dark']) {
  test(`axe finds nothing serious in the ${theme} theme`, async ({ openRancher }) => {
    const tab = await openRancher({ ...holding('api-independent-labels'), theme });
    await tab.edit('api-independent-labels');
    await tab.form.openSection('Cloud-init');
    await tab.form.pick('serverType', 'ccx13');
    await tab.form.problem('firewall-gone').waitFor();
    await tab.ui.evaluate(axe.source);
    const { violations, passes } = await tab.ui.evaluate(() =>
      window.axe.run('.hetzner-account, .hetzner-field, .hetzner-problems, .hetzner-review', {
        iframes: false,
      }),
    );
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(passes.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['label', 'button-name', 'color-contrast']),
    );
  });
}

test('under another locale, and in a narrow window, every text shows and fits', async ({ openRancher }) => {
  const tab = await openRancher({ locale: 'de-de', viewport: { width: 600, height: 900 } });
  await tab.form.start();
  await tab.form.openSection('Advanced');
  const own = tab.modal.locator('.hetzner-account, .hetzner-grid, .hetzner-review');
  expect((await own.allInnerTexts()).join()).toMatch(/^(?!.*\*%).*Server Type/s);
  expect(
    await own.evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length),
  ).toBe(0);
  expect((await tab.save()).method).toBe('POST');
});
