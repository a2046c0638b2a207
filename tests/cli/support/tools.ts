import { spawnSync } from 'node:child_process';
import QUnit from 'qunit';

/** A test that needs programs on PATH. Without them it is skipped, or fails if `REQUIRE_TOOLS=1`. */
export function testWith(tools: string[], title: string, body: (assert: Assert) => Promise<void>) {
  const missing = tools.filter((tool) => spawnSync(tool, ['-h'], { stdio: 'ignore' }).error);
  const cause = `${missing.join(' and ')} not on PATH`;
  if (missing.length === 0) QUnit.test(title, body);
  else if (process.env.REQUIRE_TOOLS === '1') QUnit.test(title, (assert) => assert.true(false, cause));
  else QUnit.skip(`${title} (${cause})`);
}
