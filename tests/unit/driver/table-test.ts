import fc from 'fast-check';
import { module, test } from 'qunit';
import { FIELDS } from '../../../core/driver/fields';
import { flagName } from '../../../core/driver/flags';
import { isRelease, isWithin, RELEASES } from '../../../core/driver/releases';
import { driverOfSchema, schemaOf } from '../../../core/driver/schema';
import { LAYOUT } from '../../../core/view/layout';
import { holds } from '../support/properties';
import { testWith } from '../../support/needs';
import { referenceData, referenceFile } from '../../support/reference-data';

module('the table of driver fields', () => {
  testWith(
    [referenceFile('driver-flags.json')],
    'agrees with the flags recorded for all 45 releases',
    (assert) => {
      const { releases, flags } = referenceData('driver-flags.json').drivers.upstream;
      const versions = releases.map(({ version }) => version);
      const recorded = RELEASES.slice(0, 45);
      assert.deepEqual(recorded, versions.slice(0, 45));

      for (const [at, release] of recorded.entries()) {
        const expected = flags.flatMap(({ field, ranges }) =>
          ranges
            .filter(({ from, to }) => versions.indexOf(from) <= at && at <= versions.indexOf(to))
            .map((range) => [
              field,
              { type: range.type, ...(range.default !== null && { default: range.default }) },
            ]),
        );
        assert.deepEqual(schemaOf(release), Object.fromEntries(expected), release);
      }
      for (const { field, flag, rancherEmits } of flags) {
        assert.strictEqual(flagName(field), `--${rancherEmits ?? flag}`);
        assert.strictEqual(FIELDS[field].misnamedFlag, rancherEmits && flag);
      }
    },
  );

  test('every field has a control', (assert) => {
    const covered = LAYOUT.flatMap(({ controls }) =>
      controls.flatMap(({ key, covers = [] }) => [key, ...covers]),
    );
    assert.deepEqual([...covered, 'apiToken'].sort(), Object.keys(FIELDS).sort());
  });

  test('a schema tells which releases may be installed', (assert) => {
    for (const release of RELEASES) assert.true(driverOfSchema(schemaOf(release)).releases.includes(release));
    assert.deepEqual(driverOfSchema(schemaOf('5.0.2')).releases, ['5.0.0', '5.0.1', '5.0.2']);
    assert.deepEqual(driverOfSchema(schemaOf('3.8.0')).releases, ['3.8.0']);
  });

  test('an unknown fork counts as its base, and another binary as no release', (assert) => {
    const fork = { ...schemaOf('5.0.2'), floatingAddress: { type: 'string', default: '' } };
    assert.true(driverOfSchema(fork).releases.includes('5.0.2'));
    delete fork.serverLabel;
    assert.deepEqual(driverOfSchema(fork).releases, []);
  });

  test('a schema without defaults gets those of the newest release that fits', (assert) => {
    const bare = Object.entries(schemaOf('5.0.2')).map(([key, { type }]) => [key, { type }]);
    assert.deepEqual(driverOfSchema(Object.fromEntries(bare)).schema, schemaOf('5.0.2'));
  });

  test('versions compare by number, and other text is no release', (assert) => {
    const release = fc.constantFrom(...RELEASES);
    const atMost = (a, b) => a.localeCompare(b, 'en', { numeric: true }) <= 0;
    holds(
      assert,
      fc.property(
        release,
        release,
        release,
        (one, since, until) => isWithin(one, { since, until }) === (atMost(since, one) && atMost(one, until)),
      ),
    );
    holds(
      assert,
      fc.property(fc.string(), (text) => !isRelease(text)),
    );
    assert.deepEqual(['5.0.2', '6.0.0', 'constructor'].filter(isRelease), ['5.0.2']);
  });
});
