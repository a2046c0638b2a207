import fc from 'fast-check';
import { module, test } from 'qunit';
import { differenceOf, isEqual, laidOver, valueAlong, withDifference } from '../../../core/common/difference';
import { mergedPools } from '../../../core/plan/merge';
import { holds } from '../support/properties';

const key = fc.constantFrom('a', 'b', 'c', 'constructor');
const leaf = fc.oneof(fc.integer({ min: 0, max: 2 }), fc.uniqueArray(fc.constantFrom('x', 'y', 'z')));
const mapping = (value) => fc.dictionary(key, value, { noNullPrototype: true });
const data = mapping(fc.oneof(leaf, mapping(leaf)));
const flat = mapping(fc.integer({ min: 0, max: 2 }));

const pools = (sizes) => Object.entries(sizes).map(([id, quantity]) => ({ id, spec: { quantity } }));

module('laying an edit over a newer copy', () => {
  test('a difference leads from one copy to the other', (assert) => {
    holds(
      assert,
      fc.property(data, data, (from, to) => isEqual(withDifference(from, differenceOf(from, to)), to)),
    );
  });

  test('a side that changed nothing gives way to the other', (assert) => {
    holds(
      assert,
      fc.property(
        data,
        data,
        (base, other) =>
          isEqual(laidOver(base, base, other), other) && isEqual(laidOver(base, other, base), other),
      ),
    );
  });

  test('each label is ours if we changed it, and otherwise theirs', (assert) => {
    const property = fc.property(flat, flat, flat, key, (base, ours, theirs, name) => {
      const [before, own, newer] = [base, ours, theirs].map((labels) => valueAlong(labels, [name]));
      const merged = laidOver({ labels: base }, { labels: ours }, { labels: theirs });
      return valueAlong(merged, ['labels', name]) === (own === before ? newer : own);
    });
    holds(assert, property);
  });

  test('their new label stays when we remove the last of ours', (assert) => {
    assert.deepEqual(laidOver({ labels: { a: '1' } }, {}, { labels: { a: '1', b: '2' } }), {
      labels: { b: '2' },
    });
  });

  test("a list takes both sides' changes", (assert) => {
    assert.deepEqual(laidOver(['a', 'b'], ['a', 'c'], ['a', 'b', 'd']), ['a', 'd', 'c']);
  });

  test('a pool that either side removed is gone, and one that either side added is there', (assert) => {
    const base = pools({ a: 1, b: 1, c: 1, d: 1 });
    const ours = pools({ a: 2, b: 2, c: 1, ours: 1 });
    const theirs = pools({ a: 1, c: 5, d: 1, theirs: 3 });
    assert.deepEqual(mergedPools(base, ours, theirs), pools({ a: 2, c: 5, theirs: 3, ours: 1 }));
  });
});
