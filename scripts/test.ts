import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { runMain, succeeds } from './processes';
import { describeSkips } from './skips';
import { MAIN_SPECS } from './test-parts';

// Usage: test.ts [main | rest | second-node]. The steps, and what each needs first, are under "wireit" in package.json.

/** A Dashboard's build takes up to 4 GB. */
const LANES = Math.min(availableParallelism(), 4);

const { RANCHER_MACHINE, HETZNER_DRIVERS, RANCHER_UI } = process.env;
const HAS_DRIVER = Boolean(RANCHER_MACHINE || HETZNER_DRIVERS);

/** A long browser suite has all lanes to itself, since beside other steps it would end with one core idle. */
function onAllLanes(script: string): string {
  return `${script} -- --workers=${LANES}`;
}

const BROWSER_SUITES = ['test:browser', 'test:dashboard'].map(onAllLanes);

/** The npm scripts of each part, which run one after the other. */
const PARTS: Record<string, string[]> = {
  main: ['steps:main', ...BROWSER_SUITES, ...(HAS_DRIVER ? ['test:driver'] : [])],
  rest: ['steps:rest', ...BROWSER_SUITES, onAllLanes('test:dashboard:2.10')],
  'second-node': ['steps:second-node'],
};

const NOT_NAMED = [
  ...(HAS_DRIVER ? [] : ['The real driver. Name its programs in RANCHER_MACHINE and HETZNER_DRIVERS.']),
  ...(RANCHER_UI ? [] : ["Rancher's own Ember UI. Name a build of it in RANCHER_UI."]),
];

const LEFT_TO_CI = [
  `test:browser, but for ${MAIN_SPECS.ember.join(', ')}`,
  `test:dashboard, but for ${MAIN_SPECS.dashboard.join(', ')}`,
  'test:dashboard:2.10, test:compat, test:proofs, test:outcomes and test:release-script',
  "build, test:installed and test:release on Node's current LTS release",
];

function printList(title: string, lines: string[]): void {
  console.log([`\n${title}:`, ...(lines.length > 0 ? lines : ['Nothing.'])].join('\n- '));
}

runMain(async () => {
  const [part = 'main', ...others] = process.argv.slice(2);
  const scripts = PARTS[part];
  if (!scripts || others.length > 0) {
    throw new Error(`Name one of ${Object.keys(PARTS).join(', ')}. For a single step, use npm run NAME.`);
  }

  const scratch = mkdtempSync(join(tmpdir(), 'skips-'));
  const skipLog = join(scratch, 'log');
  Object.assign(process.env, {
    TEST_PART: part,
    SKIP_LOG: skipLog,
    WIREIT_PARALLEL: String(LANES),
    WIREIT_FAILURES: 'continue',
    WIREIT_CACHE: 'none',
  });
  const failed = scripts.filter((script) => !succeeds(`npm run ${script}`));

  printList('Skipped', [...describeSkips(skipLog), ...(part === 'main' ? NOT_NAMED : [])]);
  if (part === 'main') printList('Left to .ci/run', LEFT_TO_CI);
  rmSync(scratch, { recursive: true });
  if (failed.length > 0) {
    const names = failed.map((script) => script.split(' ')[0]).join(', ');
    throw new Error(`\nFailed: ${names}. Above, ❌ marks each step that failed.`);
  }
});
