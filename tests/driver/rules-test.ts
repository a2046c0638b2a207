import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { module, test } from 'qunit';
import { INSTALLED_RELEASES } from './support/machine';
import { readOutcomes, writeOutcomes, type Outcomes } from './trials/outcomes';
import { runTrial } from './trials/run';
import { allTrials, isTriedOn, titleOf } from './trials/trials';
import { disagreementsWithCheck } from './trials/verdicts';

// A run mostly waits: rancher-machine sleeps for two seconds after a failure.
const limit = pLimit(8 * availableParallelism());

module('the real driver judges our rules', (hooks) => {
  const seen: Outcomes = new Map();
  const isRecording = Boolean(process.env.RECORD_OUTCOMES);
  hooks.after(() => isRecording && writeOutcomes(seen, allTrials()));

  for (const release of INSTALLED_RELEASES) {
    const trials = allTrials().filter((trial) => isTriedOn(release, trial));

    test(`${release}, on ${trials.length} configs`, async (assert) => {
      assert.timeout(trials.length * 10_000);
      const results = await Promise.all(trials.map((trial) => limit(runTrial, trial, release)));
      seen.set(release, new Map(results.map((result) => [titleOf(result.trial), result])));

      assert.deepEqual(await disagreementsWithCheck(results, release), []);

      if (isRecording) return;
      const recorded = readOutcomes().get(release);
      const changed = results
        .filter(({ trial, outcome }) => (recorded?.get(titleOf(trial))?.outcome ?? outcome) !== outcome)
        .map(({ trial, outcome }) => `${titleOf(trial)}: ${outcome}`);
      assert.deepEqual(changed, [], 'outcomes that differ from the recorded ones');
    });
  }
});
