import { module, test } from 'qunit';
import { schemaOf } from '../../../sandbox/driver';
import { readOutcomes } from '../trials/outcomes';
import { storedConfig, titleOf } from '../trials/trials';
import { disagreement, disagreementsWithCheck } from '../trials/verdicts';
import { trialProject } from '../trials/world';
import { sessionOf } from '../../unit/support/forms';
import { accountsOf, arrival } from '../../unit/support/hetzner';

const OUTCOMES = readOutcomes();

/** A template's form knows only the driver's schema, which several releases may share. */
const ALIKE = new Map<string, string[]>();
for (const release of OUTCOMES.keys()) {
  const schema = JSON.stringify(schemaOf(release));
  ALIKE.set(schema, [...(ALIKE.get(schema) ?? []), release]);
}

/** zsys 0.9.0 was not run. It has the schema of the others, and unlike them takes an id as the image. */
const differsOnUnrunRelease = ({ change }, release) =>
  release.startsWith('zsys') && /^\d+$/.test(change.image);

module('what the real driver did agrees', () => {
  for (const [release, results] of OUTCOMES) {
    test(`with check, for ${results.size} configs on ${release}`, async (assert) => {
      assert.true(results.size > 0);
      assert.deepEqual(await disagreementsWithCheck([...results.values()], release), []);
    });
  }

  for (const releases of ALIKE.values()) {
    test(`with the template form, on ${releases.join(', ')}`, async (assert) => {
      const [release] = releases;
      const accounts = await accountsOf(trialProject());
      const isCertain = ({ trial, outcome }) =>
        !differsOnUnrunRelease(trial, release) &&
        releases.every((other) => OUTCOMES.get(other).get(titleOf(trial))?.outcome === outcome);
      const found = [];

      for (const result of [...OUTCOMES.get(release).values()]
        .filter(({ trial }) => trial.engine === 'rke1')
        .filter(isCertain)) {
        const stored = storedConfig(result.trial, release);
        accounts.open({ token: stored.apiToken });
        const form = sessionOf({ accounts, release, stored, mode: 'view' });
        await arrival();
        found.push(...disagreement(result, form.view.problems));
      }
      assert.deepEqual(found, []);
    });
  }
});
