import { module, test } from 'qunit';
import { Node } from '../../cli/input/node';
import { COUNT, COUNT_OR_TEXT, listOf, MAPPING, objectOf, TEXT, TEXTS } from '../../cli/input/shape';

const POOL = objectOf({ name: TEXT, quantity: COUNT, surge: COUNT_OR_TEXT, labels: TEXTS });
const SPEC = objectOf({ values: MAPPING, pools: listOf(POOL) });

const read = (json: string) => JSON.stringify(new Node(JSON.parse(json), 'in.json').read(SPEC, {}));

module('the shapes of input', () => {
  test('unknown keys and the order of keys survive', (assert) => {
    const pool =
      '{"z":[null],"labels":{"b":"1","__proto__":"2","a":"3"},"constructor":{"a":null},"name":"a"}';
    const json = `{"pools":[${pool}],"__proto__":{"b":null},"values":{"b":null,"a":1}}`;
    assert.strictEqual(read(json), json);
  });

  test('a null is dropped from each object that a shape describes', (assert) => {
    const json = '{"values":null,"pools":[{"other":null,"name":null,"labels":{"a":null}}]}';
    assert.strictEqual(read(json), '{"pools":[{"labels":{}}]}');
  });

  test.each(
    'a fault is named by its place and shape, without the value',
    [
      ['"secret"', ': this must be an object with keys and values'],
      ['null', ': this entry is empty. Fill it in or remove it'],
      ['{"name":["secret"]}', '.name: this must be text. Put it in quotes'],
      ['{"quantity":"secret"}', '.quantity: this must be a whole number from 0, without quotes'],
      ['{"quantity":1.5}', '.quantity: this must be a whole number from 0, without quotes'],
      ['{"quantity":1e20}', '.quantity: this must be a whole number from 0, without quotes'],
      ['{"surge":-1}', '.surge: this must be a whole number from 0, without quotes'],
      ['{"surge":true}', '.surge: this must be a whole number from 0, without quotes'],
      ['{"labels":["secret"]}', '.labels: this must be an object with keys and values'],
      ['{"labels":{"__proto__":{}}}', '.labels.__proto__: this must be text. Put it in quotes'],
    ],
    (assert, [pool, message]) => {
      assert.throws(
        () => read(`{"pools":[{},${pool}]}`),
        (error) => error.message === `in.json, at .pools[1]${message}.`,
      );
    },
  );
});
