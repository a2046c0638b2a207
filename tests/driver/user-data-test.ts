import { gunzipSync } from 'node:zlib';
import { module } from 'qunit';
import { parse } from 'yaml';
import { joinUserData } from '../../core/recipe/user-data';
import { withHetzner } from '../cli/support/written';
import { CLOUD_INIT, judgeByCloudInit } from '../proofs/support/cloud-init';
import { mergedByRancher } from '../proofs/support/rancher-merge';
import { testWith } from '../support/needs';
import { OWN_TEXTS } from '../unit/recipe/cloud-init-texts';
import { BOTH_SCRIPTS } from '../unit/recipe/support';
import { Node, NODE_NAME } from './support/machine';
import { INSTALL_SCRIPT } from './support/rancher';
import { orderOf } from './support/servers';
import { storedConfig } from './trials/trials';

/** Two programs pack the same script into different bytes. */
function meaningOf(userData: string) {
  const settings = parse(userData, { version: '1.1' });
  const script = settings.write_files.at(-1);
  script.content = gunzipSync(Buffer.from(script.content, 'base64')).toString();
  return settings;
}

module("a pool's user data, as it reaches Hetzner", (hooks) => {
  const live = withHetzner(hooks);

  for (const [title, own] of Object.entries(OWN_TEXTS)) {
    for (const [company, userData] of Object.entries({
      alone: own,
      'beside our scripts': joinUserData(own, BOTH_SCRIPTS),
    })) {
      testWith(CLOUD_INIT, `is valid, and as we imitate it: ${title}, ${company}`, async (assert) => {
        const config = storedConfig({ engine: 'rke2', change: { userData } }, '5.0.2');
        const { ending, log } = await new Node(live.hetzner, 'rke2', config).create();
        assert.strictEqual(ending, 'succeeds', log);

        const real = orderOf(live.hetzner, NODE_NAME).user_data;
        assert.deepEqual(meaningOf(mergedByRancher(userData, INSTALL_SCRIPT, NODE_NAME)), meaningOf(real));
        const { status, output } = judgeByCloudInit(real);
        assert.deepEqual([status, output.includes('Valid')], [0, true], output);
      });
    }
  }
});
