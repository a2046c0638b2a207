import { click, fillIn, find, findAll, render, settled, triggerEvent } from '@ember/test-helpers';
import { hbs } from 'ember-cli-htmlbars';
import { module, test } from 'qunit';
import { newTemplate, setupHost } from '../support';

module('the stand-in: form-user-labels', (hooks) => {
  setupHost(hooks);

  async function renderLabels(context, labels) {
    const reports: string[][] = [];
    const report = (rows) => reports.push(rows.map(({ key, value }) => `${key}=${value}`));
    context.setProperties({ labels, report });
    await render(hbs`{{form-user-labels initialLabels=this.labels setLabels=this.report expandOnInit=true}}`);
    return reports;
  }

  test("reports once untouched, with Rancher's own label and without the hidden ones", async function (assert) {
    const labels = { 'cattle.io/creator': 'norman', 'io.rancher.service.hash': '1', bare: '' };
    assert.deepEqual(await renderLabels(this, labels), [['cattle.io/creator=norman', 'bare=']]);
  });

  test('reads its labels once', async function (assert) {
    await renderLabels(this, { first: '1' });
    this.set('labels', { second: '2' });
    await settled();
    assert.deepEqual(
      findAll('input.key').map((input) => input.value),
      ['first'],
    );
  });

  test('reports typing late and once, untrimmed, and leaves out rows with no key', async function (assert) {
    const reports = await renderLabels(this, { a: '1' });
    await click('.bg-link');
    reports.length = 0;

    for (const text of ['ro', 'role ']) {
      Object.assign(find('input.key'), { value: text }).dispatchEvent(new Event('input', { bubbles: true }));
    }
    assert.deepEqual(reports, []);
    await settled();
    assert.deepEqual(reports, [['role =1']]);
  });

  test('takes pasted lines, and reports an empty list when the last row goes', async function (assert) {
    const reports = await renderLabels(this, { a: '1' });
    await triggerEvent('input.key', 'paste', { clipboardData: { getData: () => 'a=2\r\n\r\n b : x \r\n' } });
    assert.deepEqual(reports.at(-1), ['a=2', 'b=x']);

    await click('td button');
    await click('td button');
    assert.deepEqual(reports.at(-1), []);
  });
});

module('the stand-in: other components', (hooks) => {
  setupHost(hooks);

  test("an accordion's body exists from its first opening", async (assert) => {
    await render(hbs`{{#lone-accordion title="More"}}<input>{{/lone-accordion}}`);
    assert.notOk(find('input'));

    await click('.accordion-header');
    await click('.accordion-header');
    assert.ok(find('.accordion-content.hide input'));
  });

  test('top-errors shows neither its first errors nor pushed ones', async function (assert) {
    const shown = () => findAll('.banner:not(.hide) p').map((line) => line.textContent);
    this.set('errors', ['early']);
    await render(hbs`{{top-errors errors=this.errors}}`);
    assert.deepEqual(shown(), []);

    this.set('errors', ['late']);
    this.errors.push('pushed');
    await settled();
    assert.deepEqual(shown(), ['late']);
  });

  test('save-cancel says Create unless editing, and is busy until it is called back', async function (assert) {
    let done;
    this.set('save', (callback) => (done = callback));
    await render(hbs`{{save-cancel save=this.save}}`);
    assert.strictEqual(find('[type=submit]').textContent.trim(), 'Create');

    await click('[type=submit]');
    assert.notOk(find('[type=submit]'));
    done();
    await settled();
    assert.ok(find('[type=submit]'));
  });

  test('taints reach the model only when a row changes', async function (assert) {
    this.set('model', newTemplate());
    await render(hbs`{{form-node-taints model=this.model expandOnInit=true}}`);
    assert.strictEqual(this.model.nodeTaints, undefined);

    await click('.bg-link');
    await fillIn('[data-title=key] input', 'gpu');
    await fillIn('select', 'NoExecute');
    assert.deepEqual(this.model.nodeTaints, [{ key: 'gpu', value: '', effect: 'NoExecute' }]);
  });
});
