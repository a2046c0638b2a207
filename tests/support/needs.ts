import { spawnSync } from 'node:child_process';
import QUnit from 'qunit';
import { remedyFor } from '../../scripts/setup/programs';
import { findProgram } from '../../scripts/setup/tools-folder';
import { noteSkip } from '../../scripts/skips';

/** Something outside the project that a test cannot run without. */
export interface Need {
  name: string;
  isMet(): boolean;
  remedy: string;
  /** Where it is, a test fails without it. */
  isRequired: boolean;
}

/** `.ci/run` sets it. */
export const IS_STRICT = process.env.REQUIRE_TOOLS === '1';

function program(name: string): Need {
  return { name, isMet: () => Boolean(findProgram(name)), remedy: remedyFor(name), isRequired: IS_STRICT };
}

export const NAMESPACES: Need = {
  name: 'user namespaces',
  isMet: () => spawnSync('unshare', ['--map-root-user', '--net', '--mount', 'true']).status === 0,
  remedy: 'Use a Linux that has unshare and lets your user run it.',
  isRequired: IS_STRICT,
};

/** Declares a test that is skipped, and listed at the end of the run, if a need is not met. Text names a program. */
export function testWith(needs: (Need | string)[], title: string, body: (assert: Assert) => unknown) {
  const unmet = needs
    .map((need) => (typeof need === 'string' ? program(need) : need))
    .filter((need) => !need.isMet());
  const missing = unmet.find(({ isRequired }) => isRequired) ?? unmet[0];
  if (!missing) return QUnit.test(title, body as () => void);

  const { name, remedy, isRequired } = missing;
  if (isRequired)
    return QUnit.test(title, (assert) => assert.true(false, `This test needs ${name}. ${remedy}`));
  noteSkip({ cause: `for lack of ${name}`, remedy });
  QUnit.skip(`${title} (needs ${name})`);
}
