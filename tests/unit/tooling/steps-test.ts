import { module, test } from 'qunit';
import { runSteps, type Step } from '../../../scripts/steps';
import { arrival } from '../support/hetzner';

/** A run on two lanes, whose steps end when the test says so. `end` resolves to those that run then. */
function start(steps: Step[]) {
  const running = new Map<string, (passed: boolean) => void>();
  const outcomes = runSteps(steps, 2, (name) => new Promise((end) => running.set(name, end)));
  async function end(name: string, passed = true) {
    running.get(name)(passed);
    running.delete(name);
    await arrival();
    return [...running.keys()];
  }
  return { first: [...running.keys()], end, outcomes };
}

module('the steps of npm test', () => {
  test('fill the lanes in their order, and wait for what they need', async (assert) => {
    const { first, end } = start([
      { name: 'build' },
      { name: 'browser', after: ['build', 'not in this run'] },
      { name: 'lint' },
      { name: 'unit' },
      { name: 'cli' },
    ]);
    assert.deepEqual(first, ['build', 'lint']);
    assert.deepEqual(await end('lint'), ['build', 'unit']);
    assert.deepEqual(await end('build'), ['unit', 'browser']);
    assert.deepEqual(await end('unit'), ['browser', 'cli']);
  });

  test('go on after a failure, and report it', async (assert) => {
    const { end, outcomes } = start([{ name: 'build' }, { name: 'browser', after: ['build'] }]);
    await end('build', false);
    await end('browser');
    assert.deepEqual(
      (await outcomes).map(({ step, passed }) => `${step} ${passed}`),
      ['build false', 'browser true'],
    );
  });

  test('are refused if they wait for each other', async (assert) => {
    const { outcomes } = start([
      { name: 'a', after: ['b'] },
      { name: 'b', after: ['a'] },
    ]);
    await assert.rejects(outcomes, /wait for each other: a, b/);
  });
});
