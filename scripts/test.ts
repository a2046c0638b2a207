import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PLUGIN_FOLDER } from './dashboard/prepare';
import { passes, runMain } from './processes';
import { installBrowser } from './setup/browser';
import { installPrograms, type Program } from './setup/programs';
import { describeSkips } from './skips';
import { runSteps, type Step } from './steps';

// Usage: test.ts [--quick | --all-hosts | SCRIPT...]. Each step is an npm script.

interface TestStep extends Step {
  usesBrowser?: boolean;
  programs?: Program[];
}

/** A Dashboard's build takes up to 4 GB. */
const MOST_LANES = 4;

/** The long ones first, so that the short ones fill the lanes at the end. */
const QUICK_STEPS: TestStep[] = [
  { name: 'build' },
  { name: 'lint' },
  { name: 'test:cli', programs: ['openssl', 'actionlint'] },
  { name: 'test:unit' },
  { name: 'typecheck:ts' },
  { name: 'test:release' },
];

const QUICK_BROWSER_STEP: TestStep = { name: 'test:browser:quick', after: ['build'], usesBrowser: true };

/** The extension is built in its source folder, after installing its toolchain, so only one step may do that at a time. */
const SLOW_STEPS: TestStep[] = [
  { name: 'build:extension' },
  { name: 'build:host' },
  { name: 'test:dashboard', after: ['build:extension', 'build:host'], usesBrowser: true },
  { name: 'test:release-script', after: ['build:extension'] },
  { name: 'typecheck:vue', after: ['build:extension'] },
  { name: 'test:browser', after: ['build'], usesBrowser: true },
  {
    name: 'test:proofs',
    programs: ['ip', 'cloud-init-schema', 'etcd', 'kube-apiserver', 'kubectl', 'kubelet', 'helm'],
  },
  { name: 'test:hosting', programs: ['openssl', 'nginx', 'helm', 'actionlint'], usesBrowser: true },
  { name: 'test:outcomes' },
  { name: 'test:rendering', after: ['build'], usesBrowser: true },
  { name: 'test:compat', after: ['build'], usesBrowser: true },
];

const OLD_HOST_STEPS: TestStep[] = [
  { name: 'build:host:2.10' },
  { name: 'test:dashboard:2.10', after: ['build:extension', 'build:host:2.10'], usesBrowser: true },
];

const DRIVER_STEP: TestStep = {
  name: 'test:driver',
  after: ['build', 'build:extension', 'build:host'],
  programs: ['ip', 'openssl', 'cloud-init-schema'],
  usesBrowser: true,
};

/** The steps to run, and a sentence for each part of a whole run that they leave out. */
function chooseSteps(): { steps: TestStep[]; leftOut: string[] } {
  const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean' }, 'all-hosts': { type: 'boolean' } },
    allowPositionals: true,
  });
  if (positionals.length > 0) {
    const known = [DRIVER_STEP, ...OLD_HOST_STEPS, ...SLOW_STEPS, QUICK_BROWSER_STEP, ...QUICK_STEPS];
    const steps = [...new Set(positionals)].map(
      (name) => known.find((step) => step.name === name) ?? { name },
    );
    return { steps, leftOut: [] };
  }
  if (values.quick) {
    const leftOut = [
      "The extension, hosting, the proofs, the driver's outcomes and the slower tests of the form. Run npm test.",
    ];
    return { steps: [QUICK_BROWSER_STEP, ...QUICK_STEPS], leftOut };
  }

  const steps = [...SLOW_STEPS, ...QUICK_STEPS];
  const leftOut: string[] = [];
  if (values['all-hosts']) steps.unshift(...OLD_HOST_STEPS);
  else leftOut.push('The Dashboard of Rancher 2.10. Run npm test -- --all-hosts.');
  if (process.env.RANCHER_MACHINE || process.env.HETZNER_DRIVERS) steps.unshift(DRIVER_STEP);
  else leftOut.push('The real driver. Name its programs in RANCHER_MACHINE and HETZNER_DRIVERS.');
  if (!process.env.RANCHER_UI) leftOut.push("Rancher's own Ember UI. Name a build of it in RANCHER_UI.");
  return { steps, leftOut };
}

runMain(async () => {
  const { steps, leftOut } = chooseSteps();
  if (steps.some(({ usesBrowser }) => usesBrowser)) await installBrowser();
  await installPrograms(new Set(steps.flatMap(({ programs = [] }) => programs)));
  // Both hosts then test that one build.
  if (steps.some(({ name }) => name === 'build:extension')) process.env.DASHBOARD_PLUGIN = PLUGIN_FOLDER;
  if (steps.some(({ name }) => name === 'build')) process.env.APP_IS_BUILT = '1';
  const scratch = mkdtempSync(join(tmpdir(), 'skips-'));
  process.env.SKIP_LOG = join(scratch, 'log');

  const lanes = Math.min(availableParallelism(), MOST_LANES);
  const outcomes = await runSteps(steps, lanes, (name) => passes(`npm run ${name}`, name));
  const skipped = [...describeSkips(process.env.SKIP_LOG), ...leftOut];
  rmSync(scratch, { recursive: true });
  console.table(outcomes);
  console.log(skipped.length > 0 ? ['Skipped:', ...skipped].join('\n- ') : 'These steps skipped no test.');

  const failed = outcomes.filter(({ passed }) => !passed).map(({ step }) => step);
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(', ')}`);
});
