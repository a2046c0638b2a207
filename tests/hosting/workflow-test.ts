import { module } from 'qunit';
import { exec } from '../cli/support/command';
import { ROOT } from '../cli/support/releases';
import { testWith } from '../support/needs';

module('the GitHub workflow', () => {
  testWith(['actionlint'], 'passes actionlint', async (assert) => {
    const result = await exec('actionlint', ['.github/workflows/test-and-publish.yml'], { cwd: ROOT });
    assert.deepEqual(result, { status: 0, stdout: '', stderr: '' });
  });
});
