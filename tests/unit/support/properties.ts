import fc from 'fast-check';

// For a longer hunt: PROPERTY_SEED=7 PROPERTY_FACTOR=20 npm run test:unit
export const SEED = Number(process.env.PROPERTY_SEED ?? 20261225);
export const FACTOR = Number(process.env.PROPERTY_FACTOR ?? 1);

/** Seeded, so that a failure repeats. The predicate throws or returns false to fail. Await an async one. */
export function holds(assert, property, numRuns = 300) {
  const report = (outcome) => {
    assert.false(outcome.failed, fc.defaultReportMessage(outcome) ?? '');
    if (outcome.errorInstance) throw outcome.errorInstance;
  };
  const outcome = fc.check(property, { seed: SEED, numRuns: numRuns * FACTOR });
  if (!(outcome instanceof Promise)) return report(outcome);
  // QUnit warns of any async test that takes over 3 s and has no limit.
  assert.timeout(600_000 * FACTOR);
  return outcome.then(report);
}
