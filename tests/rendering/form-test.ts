import { click, fillIn, find, findAll, settled } from '@ember/test-helpers';
import { module, test } from 'qunit';
import { newTemplate, renderDriver, setupHost, storedTemplate, stubHetzner, TOKEN, until } from './support';

const part = (name) => `[data-testid="hetzner-${name}"]`;
const SOUND = { apiToken: TOKEN, serverLocation: 'fsn1', serverType: 'cx23', image: 'ubuntu-24.04' };

module("the form and its host's traps", (hooks) => {
  setupHost(hooks);

  test("a new template drops another driver's credential, and hides the picker once connected", async (assert) => {
    stubHetzner();
    const { model, events } = await renderDriver({
      model: newTemplate({ cloudCredentialId: 'ns:cc-other' }),
    });
    assert.strictEqual(model.cloudCredentialId, null);
    assert.true(find('button[type=submit]').disabled);
    assert.deepEqual(events, []);

    await fillIn(part('apiToken'), TOKEN);
    await click(part('connect'));
    // The price and the image come from different lists, which arrive in any order.
    await until(() => find(part('price')) && model.hetznerConfig.image);
    assert.deepEqual(events, ['hidePicker']);
    assert.propContains(model.hetznerConfig, SOUND);
  });

  test("a clone of another driver's template starts as a new one", async (assert) => {
    stubHetzner();
    await renderDriver({ model: newTemplate(), editing: true });
    assert.ok(find(part('apiToken')));
    assert.notOk(find(part('serverType')));
  });

  test("the label editor's first report changes nothing", async (assert) => {
    stubHetzner();
    const hetznerConfig = { ...SOUND, serverLabel: ['own=1'] };
    const { model } = await renderDriver({
      model: await storedTemplate({ name: 'a', labels: { env: 'prod' }, hetznerConfig }),
    });
    await settled();
    assert.deepEqual(model.hetznerConfig.serverLabel, ['own=1']);
    assert.deepEqual(model.labels, { env: 'prod', 'cattle.io/creator': 'norman' });
  });

  test('an exception while checking is shown, and frees the button', async (assert) => {
    stubHetzner();
    const { model, events } = await renderDriver({
      model: await storedTemplate({ name: 'a', hetznerConfig: SOUND }),
    });
    model.validationErrors = () => {
      throw new Error('broken');
    };
    await click('button[type=submit]');
    const error = await until(() => find('.banner.bg-error:not(.hide) p'));
    assert.true(error.textContent.includes('(broken), so nothing was saved'));
    assert.ok(await until(() => find('button[type=submit]')));
    assert.deepEqual(events, []);
  });

  test('templates are compiled once, not for each dialog', async (assert) => {
    stubHetzner();
    await renderDriver();
    const { HTMLBars } = window.Ember;
    const { compile } = HTMLBars;
    HTMLBars.compile = () => assert.step('compile');
    await renderDriver().finally(() => (HTMLBars.compile = compile));
    assert.strictEqual(findAll(part('apiToken')).length, 1);
    assert.verifySteps([]);
  });

  test('every style rule is scoped, since the Dashboard loads the file too', (assert) => {
    const sheet = [...document.styleSheets].find(({ href }) => href?.endsWith('/component.css'));
    const selectorsOf = (rules) =>
      [...rules].flatMap((rule) => rule.selectorText?.split(',') ?? selectorsOf(rule.cssRules));
    const unscoped = selectorsOf(sheet.cssRules).filter((selector) => !/^\s*\.hetzner-form\b/.test(selector));
    assert.deepEqual(unscoped, ['.machine-driver.hetzner']);
  });
});
