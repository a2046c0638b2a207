import fc from 'fast-check';
import { module, test } from 'qunit';
import { isError, judgeConfig, worldOf } from '../../cli/audit/audit';
import { jsonReport } from '../../cli/audit/json-report';
import { TEXT_REPORT } from '../../cli/audit/text-report';
import { InputError } from '../../cli/errors';
import { addFile, emptyFleet } from '../../cli/input/fleet';
import { printable } from '../../cli/output/text';
import { disclosureFor } from '../../cli/secrets';
import { migrate } from '../../cli/migrate/templates';
import { NameGiver } from '../../core/migration/names';
import { FIELDS } from '../../core/driver/fields';
import { RECOMMENDED_RELEASE } from '../../core/driver/releases';
import { driverOfRelease } from '../../core/driver/schema';
import {
  asApiCollection,
  asKubectlList,
  asKubernetes,
  readMigrated,
  SECRET,
  template,
} from './support/fleet';

const SEEDED = { seed: 2025, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };
const WORLD = worldOf(driverOfRelease(RECOMMENDED_RELEASE), {});

const AUDIT: any = { basis: { live: { failedLists: [] } } };
const problemsOf = (stored) => judgeConfig(stored, WORLD).findings;
const converted = (stored, name, showSecrets = false) =>
  migrate(stored, name, { world: WORLD, disclosure: disclosureFor({ showSecrets }) } as any);

const PIECES = [
  '#cloud-config\n',
  'no',
  '007',
  '1e3',
  'a=b',
  ': ',
  ' #',
  '\n',
  '\r',
  '\u2028',
  '\x85',
  '---',
  '}\n{',
  "'",
  '*a',
];
const textFrom = (pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 4 })), {
      maxLength: 5,
    })
    .map((parts) => parts.join(''));

function templates(text: fc.Arbitrary<string>) {
  const key = fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(...Object.keys(FIELDS).slice(1)) },
    fc.constantFrom('__proto__', 'constructor', 'kind', '<<'),
    text,
  );
  const scalar = fc.oneof({ weight: 3, arbitrary: text }, fc.boolean(), fc.integer(), fc.constant(null));
  const value = fc.oneof(
    { weight: 3, arbitrary: scalar },
    fc.array(scalar, { maxLength: 3 }),
    fc.record({ a: text }),
  );
  const entries = <T>(of: fc.Arbitrary<[string, T]>) =>
    fc.array(of, { maxLength: 6 }).map(Object.fromEntries);
  return fc
    .tuple(text, entries(fc.tuple(key, value)), entries(fc.tuple(text, text)))
    .map(([name, config, labels]) => template(`x${name}`, config, { labels }));
}

const printers = fc.constantFrom(asKubectlList, asApiCollection, ([one]: any[]) =>
  JSON.stringify(asKubernetes(one), null, 4),
);

function read(input: string | Buffer) {
  const fleet = emptyFleet();
  addFile(fleet, { name: 'input', bytes: Buffer.from(input) });

  return fleet.stored;
}

const printed = ({ title, yaml, notes }) => [title, yaml, notes.map(({ text }) => printable(text))];

/** All that either command can print for an input. Anything but a refusal is a crash, and is thrown. */
function everyOutput(input: string | Buffer) {
  try {
    return JSON.stringify(
      read(input).map((stored) => [
        [TEXT_REPORT, jsonReport(disclosureFor({}))].map((format) =>
          format.entry({ stored, findings: problemsOf(stored), gaps: [], isInCluster: false }, AUDIT),
        ),
        printed(converted(stored, new NameGiver([]).give(stored.name))),
      ]),
    );
  } catch (error) {
    if (error instanceof InputError) return printable(error.message);
    throw error;
  }
}

const holdsNoToken = (output: string) => !output.toLowerCase().includes(SECRET.slice(0, 20).toLowerCase());

module('properties of the reader', () => {
  test('what was stored is what is read', (assert) => {
    const property = fc.property(templates(textFrom(PIECES)), printers, (source, print) => {
      const [{ name, config, labels }] = read(print([source])) as [any];
      return (
        JSON.stringify([name, config, labels]) ===
        JSON.stringify([source.name, source.hetznerConfig, source.labels])
      );
    });
    assert.strictEqual(fc.assert(property, SEEDED), undefined);
  });

  test('a token is in no output, wherever it was pasted', (assert) => {
    const property = fc.property(
      templates(textFrom([...PIECES, SECRET, SECRET, SECRET])),
      printers,
      (source, print) => holdsNoToken(everyOutput(print([source]))),
    );
    assert.strictEqual(fc.assert(property, SEEDED), undefined);
  });

  test('a damaged file is read or refused, and shows no token either way', (assert) => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(3),
      fc.constantFrom(...'*&!|>"\'{}[]:,#-\n\t\0', '', '!!', '- ', '? '),
    );
    const property = fc.property(printers, fc.array(damage, { maxLength: 3 }), (print, edits) => {
      // The token stays whole: a few letters of it are no longer one.
      const parts = print([template('a', { networks: ['1'] })])
        .split(new RegExp(`(${SECRET}|\\w+|\\W)`))
        .filter(Boolean);
      for (const [at, removed, inserted] of edits) parts.splice(at % parts.length, removed, inserted);
      return holdsNoToken(everyOutput(parts.join('')));
    });
    assert.strictEqual(fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns * 10 }), undefined);
  });

  test('any bytes and any JSON are read or refused', (assert) => {
    const keys = [
      'kind',
      'type',
      'items',
      'data',
      'metadata',
      'spec',
      'hetznerConfig',
      'labels',
      'nodeTaints',
      'name',
    ];
    const values = [
      fc.constantFrom('NodeTemplate', 'HetznerConfig', 'nodeTemplate', 'collection', 1, null, true),
    ];
    const shapes = fc
      .anything({ key: fc.constantFrom(...keys), values, maxDepth: 4 })
      .map((each) => JSON.stringify(each));
    const inputs = fc.oneof(shapes, fc.uint8Array().map(Buffer.from));
    const property = fc.property(inputs, (input) => everyOutput(input) !== '');
    assert.strictEqual(fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns * 3 }), undefined);
  });
});

module('properties of migrate', () => {
  test('every difference is listed, and the verdict is that of check', (assert) => {
    const property = fc.property(templates(textFrom(PIECES)), (source) => {
      const { yaml, notes } = converted(read(asApiCollection([source]))[0]!, 'pool', true);
      const [result, ...more] = read(yaml);
      const { labels = {} } = readMigrated(yaml).pools[0];

      const isListed = (prefix: string, before: any, after: any) =>
        [...Object.keys(before), ...Object.keys(after)].every(
          (key) =>
            JSON.stringify(before[key]) === JSON.stringify(after[key]) ||
            notes.some(
              ({ severity, text }) =>
                /changed|dropped/.test(severity) && text.startsWith(`${prefix}${key}: `),
            ),
        );
      return (
        more.length === 0 &&
        isListed('', source.hetznerConfig, result!.config) &&
        isListed('label ', source.labels, labels) &&
        notes.some(isError) === problemsOf({ ...result!, labels }).some(isError)
      );
    });
    assert.strictEqual(fc.assert(property, SEEDED), undefined);
  });

  test('names are valid and unique', (assert) => {
    const property = fc.property(
      fc.array(textFrom(['a', 'a-2', '-', 'É', 'x'.repeat(39)]), { maxLength: 30 }),
      (wanted) => {
        const giver = new NameGiver([]);
        const names = wanted.map((name) => giver.give(name));
        return (
          new Set(names).size === names.length &&
          names.every((name) => /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(name))
        );
      },
    );
    assert.strictEqual(fc.assert(property, SEEDED), undefined);
  });
});
