import fc from 'fast-check';
import { module, test } from 'qunit';
import { TOKEN } from '../../../sandbox/hetzner';
import { arrival, OURS } from '../support/hetzner';
import { holds } from '../support/properties';
import { checkInvariants } from './model/invariants';
import { clusterPage, templatePage, TOKENS } from './model/pages';
import { resources, steps, take } from './model/steps';
import { configs, nodeLabels, quantities } from './model/values';

/** The hard cases, each of which a test has to meet a few times. */
const CASES = [
  'an untidy value put back',
  'a name picked again by id',
  'all taken back by hand',
  'a right value that differs by white space',
  'a repair',
  'an old error beside a new one',
  'an error made worse',
  'an error made smaller',
  'a reference into another project',
  'a stored copy that moves under an edit',
  'a late list after an edit',
  'a failed list',
  'a masked token',
];
const FLOOR = 3;

const trouble = fc.oneof(fc.constant({}), fc.record({ down: resources, slow: resources }));

async function checkSessions(assert, open, openings, { runs, cases }) {
  const counts = new Map();
  const walks = fc.array(steps, { maxLength: 20, size: 'max' });
  const property = fc.asyncProperty(fc.noBias(openings), fc.noBias(walks), async (opening, walk) => {
    const met = new Set();
    const seen = (name, isMet) => isMet && met.add(name);
    const page = await open(structuredClone(opening));

    checkInvariants(page, seen);
    for (const step of walk) {
      await take(step, page, seen);
      await arrival();
      checkInvariants(page, seen);
    }
    await page.hetzner.release();
    for (const name of met) counts.set(name, (counts.get(name) ?? 0) + 1);
  });
  await holds(assert, property, runs);
  assert.deepEqual(
    cases.filter((name) => !(counts.get(name) >= FLOOR)),
    [],
    'cases that were hardly met',
  );
}

module('through any edits, repairs, account switches, outages and changes of the stored copy', () => {
  test("a cluster's page saves what it shows, and blocks only for new errors", (assert) => {
    const pool = fc.record({ config: configs, labels: nodeLabels, quantity: quantities });
    const openings = fc.record({ pools: fc.array(pool, { minLength: 1, maxLength: 2 }), trouble });
    return checkSessions(assert, clusterPage, openings, { runs: 120, cases: [...CASES, 'an edit undone'] });
  });

  test("a template's dialog saves what it shows, and blocks only for new errors", (assert) => {
    const openings = fc.record({
      config: configs,
      labels: nodeLabels,
      mode: fc.constantFrom('edit', 'edit', 'edit', 'edit', 'clone', 'create'),
      access: fc.constantFrom(TOKEN, TOKEN, OURS, TOKENS.at(-1)),
      trouble,
    });
    return checkSessions(assert, templatePage, openings, {
      runs: 200,
      cases: [...CASES, 'a stored label moved to the servers'],
    });
  });
});
