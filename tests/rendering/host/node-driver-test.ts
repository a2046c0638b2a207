import Component from '@ember/component';
import {
  click,
  fillIn,
  find,
  findAll,
  getContext,
  resetOnerror,
  setupOnerror,
  triggerEvent,
} from '@ember/test-helpers';
import { hbs } from 'ember-cli-htmlbars';
import { module, test } from 'qunit';
import { addressFor } from 'ui/host/custom-ui';
import { DynamicDependentKeysProperty, registerDisplaySize } from 'ui/host/display-columns';
import NodeDriver from 'ui/host/node-driver';
import { newTemplate, renderDriver, setupHost, store, storedTemplate, until } from '../support';

/** A Hetzner form with nothing of its own, so that what is seen is the host's doing. */
function renderBareForm(options = {}, overrides = {}) {
  const BareForm = Component.extend(NodeDriver, {
    layout: hbs`
      {{form-name-description model=this.model}}
      {{top-errors errors=this.errors}}
      {{save-cancel save=(action "save") editing=this.editing}}
    `,
    init() {
      this.driverName = 'hetzner';
      this._super();
    },
    bootstrap() {
      this.model.set('hetznerConfig', this.globalStore.createRecord({ type: 'hetznerConfig' }));
    },
    ...overrides,
  });
  getContext().owner.register('component:driver-bare', BareForm);
  return renderDriver({ ...options, driver: 'bare' });
}

module('the stand-in: a driver form', (hooks) => {
  setupHost(hooks);
  hooks.afterEach(resetOnerror);

  test("a new config starts on the driver's own defaults, with no lists", async (assert) => {
    const { model } = await renderBareForm();

    assert.strictEqual(model.hetznerConfig.serverType, 'cx11');
    assert.strictEqual(model.hetznerConfig.networks, undefined);
    assert.strictEqual(model.namespaceId, 'fixme');
  });

  test('an edit skips bootstrap and gets a plain object as its config', async (assert) => {
    const stored = await storedTemplate({ name: 'old', hetznerConfig: { serverType: 'cpx31' } });
    const { model } = await renderBareForm({ model: stored });

    assert.strictEqual(model.hetznerConfig.serverType, 'cpx31');
    assert.strictEqual(Object.getPrototypeOf(model.hetznerConfig), Object.prototype);
  });

  test('the first driver leaves its credential on the shared model, and it is saved', async (assert) => {
    const [credential] = (await store().findAll('cloudCredential')).toArray();
    const { model } = await renderDriver({ driver: 'digitalocean' });
    const { events } = await renderBareForm({ model });
    await click('[type=submit]');
    await until(() => events.includes('close'));

    assert.ok(credential.id);
    assert.strictEqual(model.cloudCredentialId, credential.id);
    assert.notOk(model.digitaloceanConfig);
  });

  test('submitting the form saves it, even with no name', async (assert) => {
    const { model, events } = await renderBareForm();
    await triggerEvent('form', 'submit');
    await until(() => events.includes('close'));

    assert.deepEqual(events, ['saved', 'close']);
    assert.ok(model.id);
  });

  test('validation trims every string, and keeps empty list items', async (assert) => {
    const { model } = await renderBareForm();
    await fillIn('input', ' workers ');
    model.hetznerConfig.setProperties({ userData: '#cloud-config\n', serverLabel: [' a=b ', ''] });
    model.validationErrors();

    assert.strictEqual(model.name, 'workers');
    assert.strictEqual(model.hetznerConfig.userData, '#cloud-config');
    assert.deepEqual(model.hetznerConfig.serverLabel, ['a=b', '']);
  });

  test("a server's refusal becomes one error, and the button is free again", async (assert) => {
    const { events } = await renderBareForm({}, { bootstrap() {} });
    await click('[type=submit]');
    await until(() => find('.banner.bg-error:not(.hide) p') && find('[type=submit]'));

    assert.strictEqual(findAll('.banner.bg-error:not(.hide) p').length, 1);
    assert.deepEqual(events, []);
  });

  test('an exception in validate() shows nothing and leaves the button busy', async (assert) => {
    setupOnerror((error) => assert.step(error.message));
    const validate = () => {
      throw new Error('a bug');
    };
    await renderBareForm({}, { validate });
    await click('[type=submit]');

    assert.verifySteps(['a bug']);
    assert.strictEqual(find('.btn-disabled').textContent.trim(), 'Saving...');
    assert.ok(find('.banner.bg-error.hide'));
  });

  test('a column that is registered late fills only the records that arrive later', (assert) => {
    const arrive = () => newTemplate({ driver: 'late', lateConfig: { size: 'large' } });
    const early = arrive();
    registerDisplaySize(
      new DynamicDependentKeysProperty({ driver: 'late', keyOrKeysToWatch: 'config.size' }),
    );

    assert.deepEqual([early.displaySize, arrive().displaySize], ['N/A', 'large']);
  });

  test('texts added in English do not exist under another locale', function (assert) {
    const intl = this.owner.lookup('service:intl');
    intl.addTranslations('en-us', { form: { hello: 'Hello {name}' } });
    assert.strictEqual(intl.t('form.hello', { name: 'you' }), 'Hello you');
    assert.throws(() => intl.t('form.hello'), /needs a value for "name"/);

    intl.setLocale('de-de');
    assert.strictEqual(intl.t('form.hello'), '*%form.hello%*');
  });

  test.each(
    'a Custom UI URL goes through the proxy unless it looks local',
    [
      ['https://drivers.example.test/component.js', true],
      ['http://127.0.0.1:1/component.js', true],
      ['http://localhost:3000/component.js', false],
      ['http://laptop.local/component.js', false],
      [`${window.location.origin}/component.js`, false],
    ],
    (assert, [url, isProxied]) => assert.strictEqual(addressFor(url), isProxied ? `/meta/proxy/${url}` : url),
  );

  test('Ember is a global, not a module that a bundle could require', (assert) => {
    const { has } = window.requirejs;
    assert.deepEqual(['ember', '@ember/component', 'shared/mixins/node-driver'].map(has), [
      false,
      false,
      true,
    ]);
  });
});
