import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { module, test } from 'qunit';
import { parse, parseAllDocuments } from 'yaml';
import { addressScript } from '../../../core/recipe/address-script';
import { routeScript } from '../../../core/recipe/route-script';
import { joinUserData, splitUserData } from '../../../core/recipe/user-data';
import { holds } from '../support/properties';
import { OWN_TEXTS, ownText } from './cloud-init-texts';
import { BOTH_SCRIPTS, SOURCE } from './support';

const SCRIPT = addressScript(SOURCE);
const withAddressScript = (own, address) => joinUserData(own, { address });
const frozen = (name) => JSON.parse(readFileSync(`${__dirname}/${name}.json`, 'utf8'));

/** Judged by another parser than the product's. It also refuses a repeated key. */
function addsOnlyTheScript(own, merged) {
  if (own.startsWith('#!')) {
    const [first, ...rest] = own.split('\n');
    return merged === `${first}\n${SCRIPT}${rest.join('\n')}`;
  }
  // YAML ends a block's last line at the end of the text in two ways, so both texts get the same ending.
  const [before, after] = [own, merged].map((text) => parse(text.replace(/(?<!\n)$/, '\n')));
  const expected = { ...before, runcmd: [SCRIPT, ...(before?.runcmd ?? [])] };
  return merged.startsWith('#cloud-config') && isDeepStrictEqual(after, expected);
}

module('cloud-init with the address script', () => {
  test.each('runs it first, and gives the own text back', OWN_TEXTS, (assert, own) => {
    const merged = withAddressScript(own, SOURCE);
    assert.true(addsOnlyTheScript(own, merged), merged);
    assert.deepEqual(splitUserData(merged), { own, scripts: { address: SOURCE } });
  });

  test('does so for any usual text, of which at most a last line is ended', (assert) => {
    const property = fc.property(ownText, (typed) => {
      const merged = withAddressScript(typed, SOURCE);
      const { own, scripts } = splitUserData(merged);
      const isBare = typed.replace(/\n$/, '') === '#cloud-config';
      return (
        addsOnlyTheScript(typed, merged) &&
        (isBare ? own === '' : own === typed || (own === `${typed}\n` && merged.endsWith('exit 1\n'))) &&
        joinUserData(own, scripts) === merged
      );
    });
    holds(assert, property, 1500);
  });

  test('has it in the first document, which is the one that Rancher reads', (assert) => {
    const merged = withAddressScript('#cloud-config\npackages: [jq]\n---\nruncmd: [ls]\n', SOURCE);
    assert.deepEqual(
      parseAllDocuments(merged).map((document) => document.toJS().runcmd),
      [[SCRIPT], ['ls']],
    );
  });

  test.each(
    'is refused where the script would not run, or would change a meaning',
    [
      'packages: [jq]\n',
      '#include\nhttps://example.test/a\n',
      '#cloud-config\n  packages: [jq]\n',
      '#cloud-config\n{"packages": ["jq"]}\n',
      '#cloud-config\nruncmd: echo hello\n',
      '#cloud-config\nruncmd: null\n',
      '#cloud-config\nruncmd: [a]\nruncmd: [b]\n',
      '#cloud-config\nruncmd: &both\n  - ls\nbootcmd: *both\n',
    ],
    (assert, own) => assert.strictEqual(withAddressScript(own, SOURCE), undefined),
  );

  test('has one script, even if the text was copied from another cluster', (assert) => {
    const own = OWN_TEXTS['indented items'];
    const copied = withAddressScript(own, { distribution: 'k3s', range: '10.9.0.0/16' });
    assert.strictEqual(withAddressScript(copied, SOURCE), withAddressScript(own, SOURCE));
  });

  test("is the user's own once the script is changed", (assert) => {
    const changed = withAddressScript('', SOURCE).replace('seconds=120', 'seconds=300');
    assert.deepEqual(splitUserData(changed), { own: changed, scripts: {} });
  });

  // Pools store these texts. If this fails, saving an untouched pool would replace its nodes.
  test('is written and recognised as format 1 has always been', (assert) => {
    for (const { own, source, stored } of frozen('format-1')) {
      assert.strictEqual(withAddressScript(own, source), stored);
      assert.deepEqual(splitUserData(stored), { own, scripts: { address: source } });
    }
  });

  test('is written and recognised as format 2 has always been, with and without the route', (assert) => {
    for (const { own, scripts, stored } of frozen('format-2')) {
      assert.strictEqual(joinUserData(own, scripts), stored);
      assert.deepEqual(splitUserData(stored), { own, scripts });
    }
  });
});

module('cloud-init with the route too', () => {
  test('has it first in bootcmd, changes nothing else, and can be taken apart again', (assert) => {
    const route = routeScript(BOTH_SCRIPTS.route);
    const property = fc.property(ownText, (typed) => {
      const [addressed, merged] = [withAddressScript(typed, SOURCE), joinUserData(typed, BOTH_SCRIPTS)];
      const isFirst = typed.startsWith('#!')
        ? merged === addressed.replace('\n', () => `\n${route}`)
        : isDeepStrictEqual(parse(merged), {
            ...parse(addressed),
            bootcmd: [route, ...(parse(addressed).bootcmd ?? [])],
          });
      return (
        isFirst &&
        isDeepStrictEqual(splitUserData(merged), { own: splitUserData(addressed).own, scripts: BOTH_SCRIPTS })
      );
    });
    holds(assert, property, 500);
  });
});
