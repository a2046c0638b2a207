import { find } from '@ember/test-helpers';
import { module, test } from 'qunit';
import { renderDriver, setupHost, storedTemplate, stubHetzner, TOKEN } from './support';

module('the built bundle', (hooks) => {
  setupHost(hooks);

  test('renders a form and puts a config on a new template', async (assert) => {
    const requests = stubHetzner();
    const { model } = await renderDriver();

    assert.ok(find('form input'));
    assert.ok(model.hetznerConfig);
    assert.deepEqual(requests, [], 'Hetzner is not called without a token');
  });

  test('shows a stored template while Hetzner is down', async (assert) => {
    stubHetzner(() => new Response('down', { status: 503 }));
    const hetznerConfig = { apiToken: TOKEN, serverLocation: 'fsn1' };
    await renderDriver({ model: await storedTemplate({ name: 'workers', hetznerConfig }) });

    assert.ok(find('[data-testid="hetzner-serverLocation"]'));
    assert.strictEqual(find('input[id$="-form-name"]').value, 'workers');
  });
});
