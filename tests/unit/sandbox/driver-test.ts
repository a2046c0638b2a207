import { execFileSync } from 'node:child_process';
import { module, test } from 'qunit';
import { argumentsOf, commandOf, declaredFlags, RELEASES, schemaOf } from '../../../sandbox/driver';
import { TOKEN } from '../../../sandbox/hetzner';
import { testWith } from '../../support/needs';
import { referenceData, referenceFile } from '../../support/reference-data';

const KINDS = { StringFlag: 'string', IntFlag: 'int', BoolFlag: 'bool', StringSliceFlag: 'slice' };

module("sandbox: the fake Rancher's account of the driver", () => {
  testWith(
    [referenceFile('driver-flags.json')],
    'agrees with the flags recorded for every release',
    (assert) => {
      const { releases, flags } = referenceData('driver-flags.json').drivers.upstream;
      const versions = releases.map(({ version }) => version);
      const recordedReleases = releases
        .filter(({ released = true }) => released)
        .map(({ version }) => version);
      assert.deepEqual(RELEASES.slice(0, recordedReleases.length), recordedReleases);

      for (const [at, release] of recordedReleases.entries()) {
        const covers = ({ from, to }) => versions.indexOf(from) <= at && at <= versions.indexOf(to);
        const recorded = flags.flatMap((flag) =>
          flag.ranges.filter(covers).map((range) => ({ ...flag, ...range })),
        );
        const kinds = [...declaredFlags(release)].map(([flag, { kind }]) => [flag, kind]);
        const fields = recorded.map(({ field, type, default: value }) => [
          field,
          value === null ? { type } : { type, default: value },
        ]);

        assert.deepEqual(
          kinds.sort(),
          recorded.map(({ flag, mcnflag }) => [flag, KINDS[mcnflag]]).sort(),
          release,
        );
        assert.deepEqual(schemaOf(release), Object.fromEntries(fields), release);
      }
      for (const { field, flag, rancherEmits = flag } of flags) {
        assert.deepEqual(argumentsOf({ [field]: true }, 'rke1'), [`--${rancherEmits}`]);
      }
    },
  );

  testWith(
    [referenceFile('other-drivers.json')],
    'agrees with the flags recorded for the other drivers',
    (assert) => {
      for (const name of ['bluquist', 'cosmoabdon', 'zsys']) {
        const { flags } = referenceData('other-drivers.json').drivers[name];
        const recorded = flags.flatMap((flag) => flag.ranges.map((range) => ({ ...flag, ...range })));
        const fields = recorded.map(({ field, type, default: value }) => [
          field,
          value === null ? { type } : { type, default: value },
        ]);
        assert.deepEqual(
          [...declaredFlags(name)].map(([flag, { kind }]) => [flag, kind]).sort(),
          recorded.map(({ flag, mcnflag }) => [flag, KINDS[mcnflag]]).sort(),
          name,
        );
        assert.deepEqual(schemaOf(name), Object.fromEntries(fields), name);
      }
    },
  );

  test('a release that does not exist cannot be installed', (assert) => {
    assert.throws(() => schemaOf('3.9.1'), /no such release/);
  });

  test.each(
    'a stored value becomes',
    {
      'nothing, if it is unset': [{ a: null, b: '', c: false, d: [] }, []],
      'nothing, if Rancher has no case for it': [{ networks: [4001, null, true], image: { a: 'b' } }, []],
      'the bare flag': [{ autoSpread: true }, ['--hetzner-auto-spread']],
      'a zero': [{ imageId: '0', sshPort: 0 }, ['--hetzner-image-id=0', '--hetzner-ssh-port=0']],
      'a flag for each item': [{ volumes: ['b,c', ''] }, ['--hetzner-volumes=b,c', '--hetzner-volumes=']],
      'digits below a million': [{ imageId: 999999 }, ['--hetzner-image-id=999999']],
      'an exponent from a million': [{ imageId: 1000000 }, ['--hetzner-image-id=1e+06']],
    },
    (assert, [config, expected]) => assert.deepEqual(argumentsOf(config, 'rke1'), expected),
  );

  test("a pool's arguments are sorted as whole words", (assert) => {
    assert.deepEqual(argumentsOf({ volumes: ['b', 'a'], userData: 'x', userDataFromFile: true }, 'rke2'), [
      '--hetzner-user-data-from-file',
      '--hetzner-user-data=x',
      '--hetzner-volumes=a',
      '--hetzner-volumes=b',
    ]);
  });

  test("the demo's command holds no token, wherever one was pasted", (assert) => {
    const command = commandOf({ apiToken: 'its-own', userData: 'a: its-own', serverLabel: [`b=${TOKEN}`] });
    assert.deepEqual(command.split(' \\\n  ').slice(1), [
      "--hetzner-api-token '********'",
      "--hetzner-server-label 'b=********'",
      "--hetzner-user-data 'a: ********'",
    ]);
  });

  test("a shell reads the demo's command back as the same text", (assert) => {
    const userData = `#!/bin/sh\necho "$HOME" 'a' *; \\`;
    const script = commandOf({ userData }).replace('rancher-machine', 'printf "%s\\0"');
    const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0');
    assert.deepEqual(words.slice(3, -1), ['--hetzner-user-data', userData]);
  });
});
