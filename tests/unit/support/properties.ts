import fc from 'fast-check';

/** Seeded, so that a failure repeats. The predicate throws or returns false to fail. */
export function holds(assert, property, numRuns = 300) {
  const outcome = fc.check(property, { seed: 20261225, numRuns });
  assert.false(outcome.failed, fc.defaultReportMessage(outcome) ?? '');
  if (outcome.errorInstance) throw outcome.errorInstance;
}
