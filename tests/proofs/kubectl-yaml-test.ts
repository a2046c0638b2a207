import fc from 'fast-check';
import { module } from 'qunit';
import { parseDocuments } from '../../cli/input/documents';
import { toYaml } from '../../core/common/kubernetes-yaml';
import { output } from '../cli/support/command';
import { testWith } from '../support/needs';

const SEEDED = { seed: Number(process.env.PROPERTY_SEED ?? 2025), numRuns: 5000 };
const HEAD = 'apiVersion: example.com/v1\nkind: Sample\nmetadata: { name: a }\n';

const WORDS = 'y Y yes Yes YES yEs n no NO on On ON oN off OFF true TRUE tRue null Null NULL ~'.split(' ');
const NUMBERS = '0123 089 2024_05 0X1F 0o17 0b-1 +.5 1e3 1:30 2024-01-01 1e999 0xFFFFFFFFFFFFFFFFF'.split(
  ' ',
);
const MARKS = [
  ...'\n\r\t \'"#&*!|>%@`{}[],?\\=\0\x85\xA0\u2028\uFEFF',
  ': ',
  '- ',
  '---',
  '...',
  '<<',
  '.inf',
  'é😀',
];

const joined = (parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 }).map((all) => all.join(''));
const NUMBER_PARTS = [...'00011789__..+-eExXoObBf:', '0x', '0b', '0o'];

async function readByKubectl(spec: string) {
  const args = ['label', '--local', '-f', '-', 'a=b', '-o', 'json'];
  const env = { KUBECONFIG: '/dev/null' };
  return JSON.parse(await output('kubectl', args, { input: HEAD + spec, env })).spec;
}

const readByUs = (spec: string) =>
  parseDocuments({ name: 'in', bytes: Buffer.from(spec) })[0]!.mapping().spec as any;

/** As JSON, which has one zero. */
const differences = (names: unknown[], actual: unknown[], expected: unknown[]) =>
  names.flatMap((name, at) =>
    JSON.stringify(actual[at]) === JSON.stringify(expected[at]) ? [] : [[name, actual[at], expected[at]]],
  );

module('YAML and the real kubectl', () => {
  testWith(['kubectl'], 'a bare value is read as kubectl reads it', async (assert) => {
    const values = [...WORDS, ...NUMBERS, '', '!!str 1', '!!int "1"', '!!binary aGk=', '{ on: 1, 0x10: 2 }'];
    values.push(
      ...fc.sample(
        joined(NUMBER_PARTS).filter((text) => !/^-$|:$/.test(text)),
        SEEDED,
      ),
    );
    const spec = `spec:\n${values.map((value) => `- ${value}\n`).join('')}`;
    assert.deepEqual(differences(values, readByUs(spec), await readByKubectl(spec)), []);
  });

  testWith(['kubectl'], 'kubectl reads back the values and keys that are printed', async (assert) => {
    const random = fc.oneof(joined(NUMBER_PARTS), joined([...MARKS, ...WORDS, ...NUMBERS]));
    const texts = [...WORDS, ...NUMBERS, ...MARKS, '', ...fc.sample(random, SEEDED)];
    const values = [...texts.map((text) => ({ [text]: text })), true, null, 0, 1.5, 1e-7, 12345678, [], {}];
    const printed = toYaml({ spec: values });
    assert.deepEqual(differences(values, await readByKubectl(printed), values), []);
    assert.deepEqual(differences(values, readByUs(printed), values), []);
  });
});
