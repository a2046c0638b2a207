import { module } from 'qunit';
import { exec } from './support/command';
import { ROOT } from './support/releases';
import { testWith } from './support/tools';

module('the GitHub workflow', () => {
  testWith(['actionlint'], 'passes actionlint', async (assert) => {
    const result = await exec('actionlint', ['.github/workflows/test-and-publish.yml'], { cwd: ROOT });
    assert.deepEqual(result, { status: 0, stdout: '', stderr: '' });
  });
});
