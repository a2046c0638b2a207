import { module } from 'qunit';
import { joinUserData } from '../../core/recipe/user-data';
import { testWith } from '../support/needs';
import { OWN_TEXTS } from '../unit/recipe/cloud-init-texts';
import { BOTH_SCRIPTS } from '../unit/recipe/support';
import { CLOUD_INIT, judgeByCloudInit } from './support/cloud-init';
import { mergedByRancher } from './support/rancher-merge';

function validate(own) {
  return judgeByCloudInit(mergedByRancher(joinUserData(own, BOTH_SCRIPTS), 'echo joins\n'));
}

module("cloud-init's schema, after Rancher's merge", () => {
  for (const [title, own] of Object.entries(OWN_TEXTS)) {
    testWith(CLOUD_INIT, `takes our scripts with ${title}`, async (assert) => {
      const { status, output } = validate(own);
      assert.strictEqual(status, 0, output);
      assert.true(output.includes('Valid'), output);
    });
  }

  testWith(CLOUD_INIT, 'refuses a command that is a mapping', async (assert) => {
    const { status, output } = validate('#cloud-config\nruncmd:\n  - echo a: b\n');
    assert.strictEqual(status, 1);
    assert.true(output.includes('runcmd.1'), output);
  });
});
