import fc from 'fast-check';
import { module, test } from 'qunit';
import { formatLabel, isValidKey, isValidValue, labelMapOf, parseLabel } from '../../../core/labels/grammar';
import { parseSelector, termHolds } from '../../../core/labels/selector';
import { holds } from '../support/properties';

const a = (length) => 'a'.repeat(length);

module('label grammar', () => {
  test('keys', (assert) => {
    const valid = [
      'env',
      'A_b.c-9',
      a(63),
      'd/d',
      'label3-test.de/hallo.welt',
      'node-role.kubernetes.io/worker',
    ];
    const invalid = [
      '',
      a(64),
      '/a',
      'a/b/c',
      'a b',
      '-a',
      'a-',
      'a/',
      'Example.com/a',
      'a_b.com/a',
      'a..b/c',
      `${a(255)}/a`,
      'a\n',
    ];
    assert.deepEqual([...valid, ...invalid].filter(isValidKey), valid);
  });

  test('values', (assert) => {
    const valid = ['', '1correct2.de', 'v1.2_x-3', a(63)];
    assert.deepEqual(
      [...valid, a(64), '-a', 'a b', 'a.', 'a/b', 'a,b', 'a:b', 'ü', 'a=b'].filter(isValidValue),
      valid,
    );
  });

  test('an entry splits at its first "=" and loses nothing', (assert) => {
    const property = fc.property(fc.string({ unit: fc.constantFrom('a', '=', ' ', '\n', 'ü') }), (entry) => {
      const label = parseLabel(entry);
      return label ? formatLabel(label) === entry && !label.key.includes('=') : !entry.includes('=');
    });
    holds(assert, property);
  });
});

module('selector grammar', () => {
  const selects = (selector, ...entries) =>
    parseSelector(selector)?.every((term) => termHolds(term, labelMapOf(entries)));

  test.each(
    'against k=v',
    [
      ['k', true],
      ['!k', false],
      ['! j', true],
      ['k=v', true],
      ['k == v', true],
      ['k!=v', false],
      ['k!=w', true],
      ['k in ( a , v ),', true],
      ['k notin (v)', false],
      ['k=v,j', false],
      ['k in (a,v),!j', true],
    ],
    (assert, [selector, expected]) => assert.strictEqual(selects(selector, 'k=v'), expected, selector),
  );

  test('unlike in Kubernetes, != needs the key', (assert) => {
    assert.false(selects('k!=v'));
    assert.true(selects('k notin (v)'));
  });

  test('what Hetzner refuses, or reads oddly, is unknown', (assert) => {
    const unknown = [
      '',
      'k=',
      'k!=',
      '=v',
      'a b',
      'a,,b',
      'k in a',
      'k in(a)',
      'k in ()',
      'k in (a,)',
      '!k=v',
      'k=!v',
      'k=a=b',
      '-k',
      `k in (${'a,'.repeat(500)}a)`,
    ];
    assert.deepEqual(unknown.filter(parseSelector), []);
  });

  test('what is written is read back, whatever the spacing', (assert) => {
    const name = fc.constantFrom('a', 'in', 'notin', 'x.y-z', '1');
    const term = fc.tuple(name, fc.constantFrom('exists', 'absent', '=', '!=', 'in', 'notin'), name, name);
    const property = fc.property(
      fc.array(term, { minLength: 1 }),
      fc.constantFrom('', ' ', '  '),
      (terms, gap) => {
        const written = terms.map(([key, operator, one, two]) => {
          if (operator.endsWith('in')) return [`${key} ${operator} (${gap}${one},${gap}${two})`, [one, two]];
          if (operator.endsWith('=')) return [[key, operator, one].join(gap), [one]];
          return [operator === 'absent' ? `!${gap}${key}` : key, []];
        });
        const expected = terms.map(([key, operator], index) => ({
          key,
          operator,
          values: written[index][1],
        }));
        return (
          JSON.stringify(parseSelector(written.map(([text]) => text).join(`${gap},`))) ===
          JSON.stringify(expected)
        );
      },
    );
    holds(assert, property);
  });

  test('any text gives valid terms or none', (assert) => {
    const noise = fc.string({ unit: fc.constantFrom('a', ' in ', '(', ')', ',', '!', '=', ' ', '/', '\n') });
    holds(
      assert,
      fc.property(noise, (text) =>
        (parseSelector(text) ?? []).every(({ key, values }) => isValidKey(key) && values.every(isValidValue)),
      ),
      2000,
    );
  });
});
