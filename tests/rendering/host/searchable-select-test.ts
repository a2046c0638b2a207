import {
  click,
  find,
  findAll,
  focus,
  render,
  triggerEvent,
  triggerKeyEvent,
  typeIn,
} from '@ember/test-helpers';
import { hbs } from 'ember-cli-htmlbars';
import { module, test } from 'qunit';
import { setupHost } from '../support';

const CONTENT = [
  { label: 'Singapore', value: 'sin', group: 'b' },
  { label: 'Helsinki', value: 'hel1', group: 'a' },
  { label: 'Ashburn', value: 'ash' },
];

const options = () => findAll('.searchable-option').map((option) => option.textContent.trim());

async function press(...keys) {
  for (const key of keys) await triggerKeyEvent('input', 'keydown', key);
}

module('the stand-in: searchable-select', (hooks) => {
  setupHost(hooks);

  hooks.beforeEach(async function () {
    this.changes = [];
    this.setProperties({ content: CONTENT, value: 'gone', change: (item) => this.changes.push(item) });
    await render(
      hbs`{{searchable-select content=this.content value=this.value prompt="None" change=this.change}}`,
    );
  });

  test('a value that the list lacks shows as blank, and stays', function (assert) {
    assert.strictEqual(find('input').value, '');
    assert.strictEqual(this.value, 'gone');
  });

  test('opens on a click and not by keyboard; Escape closes it', async (assert) => {
    await focus('input');
    await press('ArrowDown', 'Enter');
    assert.deepEqual(options(), []);

    await click('input');
    assert.deepEqual(options(), ['None', 'Ashburn', 'Helsinki', 'Singapore']);
    await press('Escape');
    assert.deepEqual(options(), []);
  });

  test('searches, chooses with the arrows and Enter, and drops the focus', async function (assert) {
    await click('input');
    await typeIn('input', 'SIN');
    assert.deepEqual(options(), ['None', 'Helsinki', 'Singapore']);

    await press('ArrowDown', 'ArrowUp', 'Enter');
    assert.strictEqual(this.value, 'sin');
    assert.strictEqual(this.changes.at(-1), CONTENT[0]);
    assert.strictEqual(find('input').value, 'Singapore');
    assert.notStrictEqual(document.activeElement, find('input'));
  });

  test('the mouse chooses an option; the prompt clears the value without calling change', async function (assert) {
    await click('input');
    await click('.searchable-group .searchable-option');
    assert.strictEqual(this.value, 'hel1');

    await click('input');
    await click('.searchable-prompt');
    assert.strictEqual(this.value, null);
    assert.deepEqual(this.changes, [CONTENT[1]]);
  });

  test("change also receives the search box's DOM event", async function (assert) {
    await triggerEvent('input', 'change');
    assert.deepEqual(
      this.changes.map((event) => event.type),
      ['change'],
    );
  });
});
