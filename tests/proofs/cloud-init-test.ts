import { module } from 'qunit';
import { withAddressScript } from '../../core/recipe/user-data';
import { testWith } from '../cli/support/tools';
import { OWN_TEXTS } from '../unit/recipe/cloud-init-texts';
import { SOURCE } from '../unit/recipe/support';
import { mergedByRancher } from './support/rancher-merge';
import { runSealed } from './support/sealed';

const TOOLS = ['unshare', 'dash', 'cloud-init-schema'];

function validate(own) {
  // Later releases look for a datasource even to check a file. This leaves them none to try.
  const { status, stdout, stderr } = runSealed(
    `mkdir /etc/cloud; echo 'datasource_list: [None]' > /etc/cloud/cloud.cfg
    cat > user-data
    cloud-init-schema --config-file user-data`,
    mergedByRancher(withAddressScript(own, SOURCE), 'echo joins\n'),
  );
  return { status, output: stdout + stderr };
}

module("cloud-init's schema, after Rancher's merge", () => {
  for (const [title, own] of Object.entries(OWN_TEXTS)) {
    testWith(TOOLS, `takes the address script with ${title}`, async (assert) => {
      const { status, output } = validate(own);
      assert.strictEqual(status, 0, output);
      assert.true(output.includes('Valid'), output);
    });
  }

  testWith(TOOLS, 'refuses a command that is a mapping', async (assert) => {
    const { status, output } = validate('#cloud-config\nruncmd:\n  - echo a: b\n');
    assert.strictEqual(status, 1);
    assert.true(output.includes('runcmd.1'), output);
  });
});
