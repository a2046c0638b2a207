import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { module, test } from 'qunit';
import { argumentsOf } from '../../../core/driver/flags';
import { RELEASES } from '../../../core/driver/releases';
import { schemaOf } from '../../../core/driver/schema';
import * as rancher from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';
import { holds } from '../support/properties';

const text = fc.oneof(
  fc.constantFrom('', '0', ' padded ', 'a=b', 'a,b', 'Zebra', 'ünïcode', '#cloud-config\na: 1\n'),
  fc.string(),
);
// Only kubectl stores numbers. Go changes its notation at a million.
const number = fc.oneof(fc.constantFrom(0, 22, 999_999, 1_000_000, 15_512_617, 2 ** 40), fc.maxSafeNat());
const noText = fc.constantFrom(4001, true, null, { a: 'map' }, ['nested']);

const VALUES = {
  string: fc.oneof(text, number, fc.constantFrom(null, `token: ${TOKEN}`, { a: 'map' })),
  boolean: fc.constantFrom(true, false, null),
  'array[string]': fc.option(fc.array(fc.oneof(text, text, noText), { maxLength: 4 })),
};

/** Any of the release's fields, and one that a later driver left behind. */
function configsOf(release) {
  const fields = Object.entries(rancher.schemaOf(release)).map(([key, { type }]) => [key, VALUES[type]]);
  return fc.record(
    { ...Object.fromEntries(fields), futureIpv6Field: text, apiToken: fc.constant(TOKEN) },
    { requiredKeys: ['apiToken'], noNullPrototype: true },
  );
}

module('the product agrees with the fake Rancher', () => {
  test('on which releases there are', (assert) => {
    assert.deepEqual(RELEASES, rancher.RELEASES);
  });

  test("on each release's schema", (assert) => {
    for (const release of rancher.RELEASES) {
      assert.deepEqual(schemaOf(release), rancher.schemaOf(release), release);
    }
  });

  test.each('on the arguments for a config of any release', ['rke1', 'rke2'], (assert, engine) => {
    for (const release of rancher.RELEASES) {
      const agrees = (config) =>
        deepStrictEqual(argumentsOf(config, engine), rancher.argumentsOf(config, engine));
      holds(assert, fc.property(configsOf(release), agrees), 40);
    }
  });
});
