import { module, test } from 'qunit';
import { Allowance, LIMITS, MAX_OBJECT_VALUES } from '../../cli/input/limits';
import { checkObjects, config } from './support/clusters';
import { cli, COMMAND, exec } from './support/command';
import { asKubectlList, asKubernetes, asYaml, template } from './support/fleet';
import { tempFolder, writeFiles } from './support/releases';
import { checkJson, errorsOf } from './support/reports';

module('values in manifests', () => {
  test('bare words and numbers mean what they mean to kubectl', async (assert) => {
    const input = [
      asYaml(config('yes')).replace('userDataFromFile: true', 'userDataFromFile: yes'),
      `${asYaml(config('on'))}placementGroup: on\n`,
      asYaml(asKubernetes(template('port', { sshPort: 1 }))).replace('sshPort: 1', 'sshPort: 0123'),
    ];
    const result = await checkJson(input.join('---\n'));
    assert.deepEqual(errorsOf(result), { on: ['value-invalid placementGroup'] });
    assert.true(result.templates[2].flags.includes('--hetzner-ssh-port=83'));
  });

  test('migrate quotes the text that kubectl would take for a number', async (assert) => {
    const labels = { a: '2024_05', b: '0X1F', c: '+.5' };
    const { stdout } = await cli(['migrate', '-'], {
      input: JSON.stringify(asKubernetes(template('a', {}, { labels }))),
    });
    for (const [key, value] of Object.entries(labels))
      assert.true(stdout.includes(`${key}: '${value}'`), stdout);
  });

  test('an empty value of the wrong type, and an id in exponent form, are errors', async (assert) => {
    const faults = {
      networks: '',
      sshUser: false,
      autoSpread: [],
      volumes: ['1.2345678e+07'],
      placementGroup: '1e+06',
    };
    const faulty = Object.entries(faults).map(([key, value]) => config(key, { [key]: value }));
    const sound = config('sound', { networks: [], sshUser: '', autoSpread: false, volumes: null });
    const result = await checkObjects([
      ...faulty,
      sound,
      asKubernetes(template('lenient', { networks: '' })),
    ]);
    assert.deepEqual(
      errorsOf(result),
      Object.fromEntries(Object.keys(faults).map((key) => [key, [`value-invalid ${key}`]])),
    );
    assert.true(result.stdout.includes('Use 12345678.'));
  });
});

module('input and output at their limits', () => {
  test.each(
    'a full disk is an error, and nothing is called done',
    ['check', 'migrate'],
    async (assert, command) => {
      const input = asKubectlList([template('a')]);
      const { status, stderr } = await exec('sh', ['-c', '"$@" > /dev/full', 'sh', COMMAND, command, '-'], {
        input,
      });
      assert.strictEqual(status, 2);
      assert.true(stderr.endsWith('error: the output could not be written: the disk is full.\n'), stderr);
      assert.false(/Converted|Checked|\n +at /.test(stderr), stderr);
    },
  );

  test('an object in two files is converted once, from its last copy', async (assert) => {
    const [a, b] = ['cx23', 'cx33'].map((serverType) => asKubectlList([template('web', { serverType })]));
    const { stdout, stderr } = await cli(['migrate', '.'], {
      cwd: writeFiles(tempFolder(), { 'a.yaml': a!, 'b.yaml': b! }),
    });
    assert.deepEqual(stdout.match(/serverType: .*/g), ['serverType: cx33']);
    assert.true(stderr.includes('Skipped 1 object that the input repeats.'), stderr);
  });

  test.each(
    'refuses too many',
    {
      lists: [`[${'[],'.repeat(LIMITS.collections)}]`, '2,000,000 lists and mappings'],
      objects: ['---\nkind: a\n'.repeat(LIMITS.objects + 1), '200,000 objects'],
      'values in one object': [
        `kind: HetznerConfig\nnetworks: [${'a,'.repeat(MAX_OBJECT_VALUES)}]`,
        '100,000 values',
      ],
    },
    async (assert, [input, limit]) => {
      const { status, stderr } = await cli(['check', '-'], { input });
      assert.deepEqual([status, stderr.includes(`over the limit of ${limit}`)], [2, true], stderr);
    },
  );

  test('values count over all the files of a run', (assert) => {
    const allowance = new Allowance();
    for (let count = 0; count < LIMITS.values; count++) allowance.spendValue(false, 'a');
    assert.throws(
      () => allowance.spendValue(false, 'b'),
      /b: the input is over the limit of 20,000,000 values/,
    );
  });
});
